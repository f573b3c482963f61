# An in-place add of mismatched shapes, which NumPy rejects, is not checked by Numba and silently
# drops data.
# Ran on numba 0.68.0, called from another module.
# With the fault: compiled: no error, the fourth channel is dropped; the same body in NumPy:
# ValueError: operands could not be broadcast together with shapes (3,) (4,) (3,)

import numpy as np
from numba import njit


# --- faulty
@njit
def mean_colour(n_pixels, seed):
    np.random.seed(seed)
    rgba = np.random.rand(n_pixels, 4)
    total = np.zeros(3)
    for p in range(n_pixels):
        total += rgba[p]  # error: numba-broadcast-mismatch
    return total / n_pixels


# --- repaired
@njit
def mean_colour(n_pixels, seed):
    np.random.seed(seed)
    rgba = np.random.rand(n_pixels, 4)
    total = np.zeros(3)
    for p in range(n_pixels):
        total += rgba[p, :3]
    return total / n_pixels
