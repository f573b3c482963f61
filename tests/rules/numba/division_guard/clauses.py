import numpy as np
from numba import njit

# --- the guard has a term too many
@njit
def growth(new, old):
    if old - 1 != 0:
        return new / old - 1  # warning: numba-division-guard: divides by `old`
    return 0.0

growth(1.0, 2.0)

# --- the parentheses are missing
@njit
def contrast(a, b, out):
    for i in range(len(a)):
        if a[i] + b[i] > 0.0:
            out[i] = 2 * (a[i] - b[i]) / a[i] + b[i]  # warning: numba-division-guard

contrast(np.ones(3), np.ones(3), np.ones(3))

# --- they are there
@njit
def variance(squares, n):
    if n - 1 != 0:
        return squares / (n - 1)
    return 0.0

variance(1.0, 3)

# --- the guard is there for another reason
@njit
def saturation(high, low, n):
    if high - low != 0:
        return 2 * low / (high + low)
    if n - 1 != 0:
        return high / n
    return 0.0

saturation(2.0, 1.0, 3)
