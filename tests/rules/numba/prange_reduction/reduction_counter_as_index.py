# A counter that is a `+=` reduction is also read as an output position, so every thread starts
# writing at zero.
# Ran on numba 0.68.0, called from another module.
# With the fault: wrong result, no error from Numba: 50 of the 100 values were kept
# See https://github.com/numba/numba/issues/9829

# --- faulty
import numpy as np
from numba import njit, prange


@njit(parallel=True)
def compact_valid(readings, lo, hi):
    kept = np.zeros(readings.size)
    n_kept = 0
    for i in prange(readings.size):
        if lo <= readings[i] <= hi:
            kept[n_kept] = readings[i]  # error: numba-prange-reduction
            n_kept += 1
    return kept[:n_kept]


# --- repaired
import numpy as np
from numba import njit


@njit
def compact_valid(readings, lo, hi):
    kept = np.zeros(readings.size)
    n_kept = 0
    for i in range(readings.size):
        if lo <= readings[i] <= hi:
            kept[n_kept] = readings[i]
            n_kept += 1
    return kept[:n_kept]
