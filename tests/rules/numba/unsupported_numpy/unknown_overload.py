import numpy as np
from numba import njit
from numba.extending import overload


def register(function, implementation):
    overload(function)(implementation)


@njit
def f(a, n):
    b = np.tile(a, 2)  # assumed: unnamed-overload
    return np.zeros([n, n])  # error: numba-unsupported-numpy: takes no list
