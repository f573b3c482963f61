# A global array is a read-only constant inside jitted code.
# Ran on numba 0.68.0.
# With the fault: TypingError: No implementation of function Function(<built-in function setitem>)
# found for signature: setitem(readonly array(float64, 1d, C), int64, float64)
# See https://github.com/numba/numba/issues/6525

import numpy as np
from numba import njit

HITS = np.zeros(4)


# --- faulty
@njit
def record(slot):
    HITS[slot] += 1.0  # error: numba-frozen-global


record(2)


# --- repaired
@njit
def record(hits, slot):
    hits[slot] += 1.0


record(HITS, 2)
