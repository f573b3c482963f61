# An MDRangePolicy is launched from ordinary Python; PyKokkos handles it only inside a workload's
# @pk.main.
# Ran on pykokkos b42c805.
# With the fault: AttributeError: 'ExecutionSpace' object has no attribute 'space'

import numpy as np
import pykokkos as pk


# --- faulty
@pk.workunit
def outer(i: int, j: int, u: pk.View1D[pk.double], v: pk.View1D[pk.double], out: pk.View2D[pk.double]):
    out[i][j] = u[i] * v[j]


u = np.arange(3.0)
v = np.arange(4.0)
out = np.zeros((3, 4))
pk.parallel_for(pk.MDRangePolicy([0, 0], [3, 4]), outer, u=u, v=v, out=out)  # error: pykokkos-policy-mismatch
assert np.array_equal(out, np.outer(u, v))
print(out.sum())


# --- repaired
@pk.workunit
def outer(i: int, u: pk.View1D[pk.double], v: pk.View1D[pk.double], out: pk.View2D[pk.double]):
    for j in range(v.extent(0)):
        out[i][j] = u[i] * v[j]


u = np.arange(3.0)
v = np.arange(4.0)
out = np.zeros((3, 4))
pk.parallel_for(pk.RangePolicy(0, 3), outer, u=u, v=v, out=out)
assert np.array_equal(out, np.outer(u, v))
print(out.sum())
