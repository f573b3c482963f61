# `np.mean` takes no `axis` in nopython mode, although `np.sum` does.
# Ran on numba 0.68.0.
# With the fault: TypingError: No implementation of function Function(<function mean>) found for
# signature: mean(array(float64, 2d, C), axis=Literal[int](0))
# See https://github.com/numba/numba/issues/1269

import numpy as np
from numba import njit


# --- faulty
@njit
def centroid(points):
    return np.mean(points, axis=0)  # error: numba-unsupported-numpy


print(centroid(np.ones((5, 2))))


# --- repaired
@njit
def centroid(points):
    return np.sum(points, axis=0) / points.shape[0]


print(centroid(np.ones((5, 2))))
