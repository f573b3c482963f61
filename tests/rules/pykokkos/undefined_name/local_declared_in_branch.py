# `flux` is declared inside both branches and read after them, where C++ block scope has ended.
# Ran on pykokkos b42c805.
# With the fault: g++ error: 'flux' was not declared in this scope

"""First-order upwind flux at the interior faces of a 1-D grid."""
import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def upwind(face, wind, q, out):
    if wind[face] > 0.0:
        flux: float = wind[face] * q[face - 1]
    else:
        flux: float = wind[face] * q[face]
    out[face] = flux  # error: pykokkos-undefined-name


if __name__ == "__main__":
    cells = 8
    out = np.zeros(cells + 1)
    pk.parallel_for(pk.RangePolicy(1, cells), upwind, wind=np.ones(cells + 1), q=np.arange(8.0), out=out)
    assert out[7] == 6.0
    print(out)


# --- repaired
@pk.workunit
def upwind(face, wind, q, out):
    flux: float = 0.0
    if wind[face] > 0.0:
        flux = wind[face] * q[face - 1]
    else:
        flux = wind[face] * q[face]
    out[face] = flux


if __name__ == "__main__":
    cells = 8
    out = np.zeros(cells + 1)
    pk.parallel_for(pk.RangePolicy(1, cells), upwind, wind=np.ones(cells + 1), q=np.arange(8.0), out=out)
    assert out[7] == 6.0
    print(out)
