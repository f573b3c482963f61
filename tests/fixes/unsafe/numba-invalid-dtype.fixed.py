import numpy as np
from numba import njit

@njit
def sevens(n):
    return np.full(n, 7, dtype=np.int64)

assert sevens(3).dtype == np.int64
