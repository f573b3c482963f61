# True division gives a float, which cannot index an array.
# Ran on numba 0.68.0.
# With the fault: TypingError: No implementation of function Function(<built-in function getitem>)
# found for signature: getitem(array(float64, 1d, C), float64)
# See https://github.com/numba/numba/issues/792

import numpy as np
from numba import njit


# --- faulty
@njit
def middle(a):
    return a[len(a) / 2]  # error: numba-invalid-index


print(middle(np.arange(5.0)))


# --- repaired
@njit
def middle(a):
    return a[len(a) // 2]


print(middle(np.arange(5.0)))
