import numpy as np
from numba import njit

@njit
def middle(a):
    half = a.size // 2
    return a[half]

assert middle(np.arange(5.0)) == 2
