# Only a bare `except` or `except Exception` can be compiled.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: No implementation of function Function(<intrinsic exception_match>)
# found for signature: exception_match(none, ZeroDivisionError)

import numpy as np
from numba import njit


# --- faulty
@njit
def safe_ratios(numerators, denominators, fallback):
    out = np.empty(len(numerators))
    for i in range(len(numerators)):
        try:
            out[i] = numerators[i] / denominators[i]
        except ZeroDivisionError:  # error: numba-unsupported-syntax
            out[i] = fallback
    return out


# --- repaired
@njit
def safe_ratios(numerators, denominators, fallback):
    out = np.empty(len(numerators))
    for i in range(len(numerators)):
        try:
            out[i] = numerators[i] / denominators[i]
        except Exception:
            out[i] = fallback
    return out
