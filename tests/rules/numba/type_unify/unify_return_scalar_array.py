# One branch returns a scalar and the other an array.
# Ran on numba 0.68.0.
# With the fault: TypingError: Can't unify return type from the following types: array(float64, 1d,
# C), float64

import numpy as np
from numba import njit


# --- faulty
@njit
def unit(v):
    norm = np.sqrt(np.sum(v * v))
    if norm == 0.0:
        return 0.0
    return v / norm  # error: numba-type-unify


print(unit(np.array([3.0, 4.0])))


# --- repaired
@njit
def unit(v):
    norm = np.sqrt(np.sum(v * v))
    if norm == 0.0:
        return np.zeros_like(v)
    return v / norm


print(unit(np.array([3.0, 4.0])))
