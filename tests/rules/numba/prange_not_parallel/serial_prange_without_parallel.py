# Without parallel=True, prange is plain range.
# Ran on numba 0.68.0.
# With the fault: runs with the right result; the compiled function holds no parallel loop (the
# repaired one holds one)
# See https://github.com/numba/numba/issues/3746

import numpy as np
from numba import njit, prange


# --- faulty
@njit
def total(a):
    s = 0.0
    for i in prange(a.size):  # note: numba-prange-not-parallel
        s += a[i]
    return s


print(total(np.ones(1000)))


# --- repaired
@njit(parallel=True)
def total(a):
    s = 0.0
    for i in prange(a.size):
        s += a[i]
    return s


print(total(np.ones(1000)))
