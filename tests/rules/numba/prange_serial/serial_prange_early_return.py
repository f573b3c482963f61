# A `return` inside the prange body gives the loop a second exit, so it runs on one thread.
# Ran on numba 0.68.0, called from another module.
# With the fault: NumbaPerformanceWarning: prange or pndindex loop will not be executed in parallel
# due to there being more than one entry to or exit from the loop (e.g., an assertion).
# See https://github.com/TomographicImaging/CIL/pull/1901

import math

import numba
import numpy as np


# --- faulty
@numba.njit(parallel=True)
def poisson_deviance(observed, expected):
    deviance = 0.0
    for i in numba.prange(observed.size):
        if expected[i] <= 0.0:
            return np.inf  # warning: numba-prange-serial
        deviance += expected[i] - observed[i] * math.log(expected[i])
    return deviance


# --- repaired
@numba.njit(parallel=True)
def poisson_deviance(observed, expected):
    deviance = 0.0
    for i in numba.prange(observed.size):
        if expected[i] <= 0.0:
            term = np.inf
        else:
            term = expected[i] - observed[i] * math.log(expected[i])
        deviance += term
    return deviance
