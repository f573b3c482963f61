import numpy as np
from numba import njit

# --- another constant
@njit
def growth(new, old):
    if old - 1 != 0:
        return new / old - 1  # warning: numba-division-guard
    return 0.0

growth(1.0, 2.0)

# --- another sign
@njit
def contrast(a, b, out):
    for i in range(len(a)):
        if a[i] - b[i] != 0.0:
            out[i] = 1 / (a[i] + b[i])  # warning: numba-division-guard

contrast(np.ones(3), np.ones(3), np.ones(3))

# --- the same sum, negated and in another order
@njit
def slope(a, b):
    if a - b + 1 != 0:
        return 1 / (b - 1 - a)
    return 0.0

slope(1.0, 3.0)

# --- the guard is for the numerator
@njit
def contrast(a, b):
    if a - b != 0:
        return (a - b) / (a + b)
    return 0.0

contrast(1.0, 2.0)

# --- a guard of other variables
@njit
def share(a, b, total):
    if a + b != 0:
        return a / total
    return 0.0

share(1.0, 2.0, 3.0)
