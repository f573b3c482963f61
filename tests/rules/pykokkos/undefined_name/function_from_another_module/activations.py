# --- faulty
import pykokkos as pk


@pk.function
def softsign(x: float) -> float:
    return x / (1.0 + fabs(x))
