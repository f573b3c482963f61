# The workunit calls a @pk.function imported from another file; only those of its own file are
# translated.
# Ran on pykokkos b42c805.
# With the fault: undefined symbol softsign used (the program then exits with status 0)

# --- faulty
"""Apply an activation function to a layer's output."""
import numpy as np
import pykokkos as pk

from activations import softsign


@pk.workunit
def activate(i: int, z: pk.View1D[pk.double]):
    z[i] = softsign(z[i])  # error: pykokkos-undefined-name


if __name__ == "__main__":
    z = np.full(6, 3.0)
    pk.parallel_for(z.size, activate, z=z)
    assert z[0] == 0.75
    print(z)


# --- repaired
"""Apply an activation function to a layer's output."""
import numpy as np
import pykokkos as pk


@pk.function
def softsign(x: float) -> float:
    return x / (1.0 + fabs(x))


@pk.workunit
def activate(i: int, z: pk.View1D[pk.double]):
    z[i] = softsign(z[i])


if __name__ == "__main__":
    z = np.full(6, 3.0)
    pk.parallel_for(z.size, activate, z=z)
    assert z[0] == 0.75
    print(z)
