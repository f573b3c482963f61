"""One sweep of Jacobi relaxation."""

import pykokkos as pk


@pk.workunit
def relax(i: int, old: pk.View1D[float], new: pk.View1D[float], omega: float = 0.8):
    new[i] = (1.0 - omega) * old[i] + 0.5 * omega * (old[i - 1] + old[i + 1])
    if new[i] < 0.0:
        printf("cell %d went negative: %d\n", i, new[i])


def sweep(old, new, cells):
    pk.parallel_for("relax", pk.RangePolicy(1, cells - 1), relax, old=old, new=new)
