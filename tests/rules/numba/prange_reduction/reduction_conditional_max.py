# A maximum written as `if x > best: best = x` is not a reduction: each thread changes a private
# copy and the initial value is returned.
# Ran on numba 0.68.0.
# With the fault: wrong result, no error from Numba: returned -1.0, not 99.0

import numpy as np
from numba import njit, prange


# --- faulty
@njit(parallel=True)
def largest(a):
    best = -1.0
    for i in prange(a.size):
        if a[i] > best:
            best = a[i]  # error: numba-prange-reduction
    return best


result = largest(np.arange(100.0))
assert result == 99.0, f"returned {result}, not 99.0"


# --- repaired
@njit(parallel=True)
def largest(a):
    best = -1.0
    for i in prange(a.size):
        best = max(best, a[i])
    return best


result = largest(np.arange(100.0))
assert result == 99.0, f"returned {result}, not 99.0"
