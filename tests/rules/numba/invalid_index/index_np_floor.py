# `np.floor` returns a float (unlike `math.floor`), and the result is used as an index.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: No implementation of function Function(<built-in function getitem>)
# found for signature: getitem(array(float64, 1d, C), float64)

import math

import numpy as np
from numba import njit


# --- faulty
@njit
def resample_linear(signal, ratio):
    n_out = math.floor((signal.size - 1) / ratio)
    out = np.empty(n_out)
    for k in range(n_out):
        position = k * ratio
        left = np.floor(position)
        frac = position - left
        out[k] = (1.0 - frac) * signal[left] + frac * signal[left + 1]  # error: numba-invalid-index
    return out


# --- repaired
@njit
def resample_linear(signal, ratio):
    n_out = math.floor((signal.size - 1) / ratio)
    out = np.empty(n_out)
    for k in range(n_out):
        position = k * ratio
        left = math.floor(position)
        frac = position - left
        out[k] = (1.0 - frac) * signal[left] + frac * signal[left + 1]
    return out
