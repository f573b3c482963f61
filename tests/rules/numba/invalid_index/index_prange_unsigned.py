# The prange index is uint64 under parallel=True, and `min` of it and a signed integer is float64.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: No implementation of function Function(<built-in function getitem>)
# found for signature: getitem(array(float64, 1d, C), float64)
# See https://github.com/numba/numba/issues/7382

import numpy as np
from numba import njit, prange


# --- faulty
@njit(parallel=True)
def apply_gains(frames, gains):
    """The last gain is reused for any frames beyond the table."""
    last = gains.size - 1
    out = np.empty(frames.size)
    for i in prange(frames.size):
        slot = min(i, last)
        out[i] = frames[i] * gains[slot]  # error: numba-invalid-index
    return out


# --- repaired
@njit(parallel=True)
def apply_gains(frames, gains):
    """The last gain is reused for any frames beyond the table."""
    last = gains.size - 1
    out = np.empty(frames.size)
    for i in prange(frames.size):
        slot = min(np.int64(i), last)
        out[i] = frames[i] * gains[slot]
    return out
