# `float64[:]` declares layout A, so reshape is refused whatever is passed.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: reshape() supports contiguous array only
# See https://github.com/numba/numba/issues/3353

from numba import njit


# --- faulty
@njit("float64[:, :](float64[:])")
def as_triples(flat):
    return flat.reshape(-1, 3)  # error: numba-reshape-noncontiguous


# --- repaired
@njit("float64[:, :](float64[::1])")
def as_triples(flat):
    return flat.reshape(-1, 3)
