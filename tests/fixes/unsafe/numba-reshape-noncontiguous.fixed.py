import numpy as np
from numba import njit

@njit
def charges(ions):
    return ions[:, 1].copy().reshape(-1, 1)

@njit
def by_columns(ions):
    return ions.T.copy().reshape(-1)

assert charges(np.ones((4, 3))).shape == (4, 1)
assert by_columns(np.arange(6.0).reshape(2, 3))[1] == 3
