# A sum over one axis leaves a 1-D array, which is then indexed with two subscripts.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: No implementation of function Function(<built-in function getitem>)
# found for signature: getitem(array(float64, 1d, C), Tuple(Literal[int](0), int64))

import numpy as np
from numba import njit


# --- faulty
@njit("float64[:, :](float64[:, :])")
def column_shares(table):
    totals = table.sum(axis=0)
    shares = np.empty_like(table)
    for r in range(table.shape[0]):
        for c in range(table.shape[1]):
            shares[r, c] = table[r, c] / totals[0, c]  # error: numba-invalid-index
    return shares


# --- repaired
@njit("float64[:, :](float64[:, :])")
def column_shares(table):
    totals = table.sum(axis=0)
    shares = np.empty_like(table)
    for r in range(table.shape[0]):
        for c in range(table.shape[1]):
            shares[r, c] = table[r, c] / totals[c]
    return shares
