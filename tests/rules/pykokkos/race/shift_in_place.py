# Each iteration overwrites u[i] while its neighbour's iteration reads it.
# Ran on pykokkos b42c805.
# With the fault: no framework error; wrong result: 95 of 99 cells are wrong

"""Advect a profile one cell downstream."""
import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def advect(i: int, source: pk.View1D[pk.double], target: pk.View1D[pk.double]):
    target[i] = source[i - 1]  # error: pykokkos-race


def step(u):
    pk.parallel_for(pk.RangePolicy(1, u.size), advect, source=u, target=u)


if __name__ == "__main__":
    u = np.arange(100.0)
    step(u)
    wrong = np.count_nonzero(u[1:] != np.arange(99.0))
    assert wrong == 0, f"{wrong} of 99 cells are wrong"
    print(u[99])


# --- repaired
@pk.workunit
def advect(i: int, source: pk.View1D[pk.double], target: pk.View1D[pk.double]):
    target[i] = source[i - 1]


def step(u):
    pk.parallel_for(pk.RangePolicy(1, u.size), advect, source=u.copy(), target=u)


if __name__ == "__main__":
    u = np.arange(100.0)
    step(u)
    wrong = np.count_nonzero(u[1:] != np.arange(99.0))
    assert wrong == 0, f"{wrong} of 99 cells are wrong"
    print(u[99])
