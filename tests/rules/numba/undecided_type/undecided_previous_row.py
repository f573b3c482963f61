# `.sum()` is called on an element of an empty list above the append that types it; appending first
# removes the failed pass.
# Ran on numba 0.68.0, DEBUG log of numba.core.typeinfer captured.
# With the fault: runs correctly, but logs TypingError: Undecided type $92load_attr.7 :=
# <undecided> for line 11; good logs none

import numpy as np
from numba import njit


# --- faulty
@njit
def lagged_total(table):
    seen = []
    total = 0.0
    for i in range(table.shape[0]):
        if i > 0:
            total += seen[i - 1].sum()  # note: numba-undecided-type
        seen.append(table[i])
    return total


print(lagged_total(np.ones((4, 3))))


# --- repaired
@njit
def lagged_total(table):
    seen = []
    total = 0.0
    for i in range(table.shape[0]):
        seen.append(table[i])
        if i > 0:
            total += seen[i - 1].sum()
    return total


print(lagged_total(np.ones((4, 3))))
