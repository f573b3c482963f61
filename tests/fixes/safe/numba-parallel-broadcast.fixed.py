import numpy as np
from numba import njit

@njit(parallel=True)
def scale_rows(a, factor):
    return a * factor.reshape(-1, 1)

assert scale_rows(np.ones((3, 2)), np.arange(3.0)).sum() == 6
