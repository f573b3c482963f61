# The builtin `bool` is not a dtype in nopython mode.
# Ran on numba 0.68.0.
# With the fault: TypingError: No implementation of function Function(<built-in function zeros>)
# found for signature: zeros(int64, dtype=Function(<class 'bool'>))
# See https://github.com/numba/numba/issues/5080

import numpy as np
from numba import njit


# --- faulty
@njit
def flags(n):
    return np.zeros(n, dtype=bool)  # error: numba-invalid-dtype


print(flags(3))


# --- repaired
@njit
def flags(n):
    return np.zeros(n, dtype=np.bool_)


print(flags(3))
