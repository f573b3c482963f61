import numpy as np
from numba import njit, prange

# --- a running minimum that prunes the search
@njit(parallel=True)
def nearest(points, x):
    best = np.inf
    for i in prange(points.shape[0]):
        distance = abs(points[i, 0] - x)
        if distance < best:  # assumed: running-extreme-only-prunes
            distance += abs(points[i, 1])
        best = min(best, distance)
    return best

assert nearest(np.ones((8, 2)), 0.0) == 2.0
