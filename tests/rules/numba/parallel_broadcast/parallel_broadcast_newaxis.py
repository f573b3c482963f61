# The extent 1 added by `[:, None]` is unknown to the parallel shape analysis.
# Ran on numba 0.68.0.
# With the fault: AssertionError: Sizes of a, $18binary_subscr.8 do not match on bad.py (7)

import numpy as np
from numba import njit


# --- faulty
@njit(parallel=True)
def scale_rows(a, factor):
    return a * factor[:, None]  # error: numba-parallel-broadcast


assert scale_rows(np.ones((4, 3)), np.arange(4.0)).sum() == 18.0


# --- repaired
@njit(parallel=True)
def scale_rows(a, factor):
    return a * factor.reshape(-1, 1)


assert scale_rows(np.ones((4, 3)), np.arange(4.0)).sum() == 18.0
