# The prange is on the time axis, where each step reads the row written by the step before.
# Ran on numba 0.68.0, called from another module.
# With the fault: wrong result, no error from Numba: last level is 2000.0, not 4000

import numba
import numpy as np


# --- faulty
@numba.njit(parallel=True, fastmath=True)
def integrate_paths(increments):
    n_steps, n_paths = increments.shape
    level = np.zeros((n_steps + 1, n_paths))
    for t in numba.prange(n_steps):
        for p in range(n_paths):
            level[t + 1, p] = level[t, p] + increments[t, p]  # error: numba-prange-race
    return level


# --- repaired
@numba.njit(parallel=True, fastmath=True)
def integrate_paths(increments):
    n_steps, n_paths = increments.shape
    level = np.zeros((n_steps + 1, n_paths))
    for p in numba.prange(n_paths):
        for t in range(n_steps):
            level[t + 1, p] = level[t, p] + increments[t, p]
    return level
