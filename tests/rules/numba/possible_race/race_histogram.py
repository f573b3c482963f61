# Threads increment the same bins through a data-dependent index and lose updates.
# Ran on numba 0.68.0.
# With the fault: wrong result, no error from Numba: counted 9071318 of 10000000
# See https://github.com/numba/numba/issues/7133

import numpy as np
from numba import njit, prange


# --- faulty
@njit(parallel=True)
def histogram(labels):
    counts = np.zeros(4, dtype=np.int64)
    for i in prange(labels.size):
        counts[labels[i]] += 1  # note: numba-possible-race
    return counts


labels = np.arange(10_000_000) % 4
total = min(histogram(labels).sum() for _ in range(30))
assert total == labels.size, f"counted {total} of {labels.size}"


# --- repaired
@njit(parallel=True)
def histogram(labels):
    counts = np.zeros(4, dtype=np.int64)
    for b in prange(4):
        for label in labels:
            if label == b:
                counts[b] += 1
    return counts


labels = np.arange(10_000_000) % 4
total = min(histogram(labels).sum() for _ in range(30))
assert total == labels.size, f"counted {total} of {labels.size}"
