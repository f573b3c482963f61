# Under parallel=True the -1 inside a reshape tuple is used as a loop bound, so a sum over the
# array is silently 0.
# Ran on numba 0.68.0.
# With the fault: wrong result, no error from Numba: returned 0.0, not 8.0

import numpy as np
from numba import njit


# --- faulty
@njit(parallel=True)
def total(flat):
    pairs = flat.reshape((-1, 2))
    return np.sum(pairs)  # error: numba-parallel-broadcast


result = total(np.ones(8))
assert result == 8.0, f"returned {result}, not 8.0"


# --- repaired
@njit(parallel=True)
def total(flat):
    pairs = flat.reshape(-1, 2)
    return np.sum(pairs)


result = total(np.ones(8))
assert result == 8.0, f"returned {result}, not 8.0"
