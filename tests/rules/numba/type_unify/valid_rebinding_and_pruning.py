# Straight-line rebinding, numeric widening, Optional results and branches pruned on `is None` or
# an argument's `ndim` all compile.
# Ran on numba 0.68.0.
# Result: no error and no warning

# --- valid
import numpy as np
from numba import njit


@njit
def first_value(a):
    if a.ndim == 2:
        return a[0, 0]
    return a[0]


@njit
def weighted(x, weights=None):
    x = x.astype(np.float64)
    x = x.reshape(-1, 1)
    total = 0
    for i in range(x.shape[0]):
        if weights is None:
            total += x[i, 0]
        else:
            total += x[i, 0] * weights[i]
    if total < 0:
        return None
    return total


print(first_value(np.ones(3)), first_value(np.ones((2, 2))))
print(weighted(np.arange(4)), weighted(np.arange(4), np.ones(4)))
