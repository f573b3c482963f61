# Under parallel=True an in-place operator does not broadcast even a literal extent of 1: it reads
# past the column and gives wrong numbers without an error.
# Ran on numba 0.68.0.
# With the fault: wrong result, no error from Numba: first row sums to 0.317, not 1

import numpy as np
from numba import njit, prange


# --- faulty
@njit(parallel=True)
def to_transition_matrix(counts):
    n = counts.shape[0]
    totals = np.empty((n, 1))
    for i in prange(n):
        totals[i, 0] = counts[i].sum()
    probs = counts.copy()
    probs /= totals  # error: numba-parallel-broadcast
    return probs


if __name__ == "__main__":
    p = to_transition_matrix(np.arange(1.0, 17.0).reshape(4, 4))
    assert np.allclose(p.sum(axis=1), 1.0), f"first row sums to {p[0].sum():.3f}, not 1"


# --- repaired
@njit(parallel=True)
def to_transition_matrix(counts):
    n = counts.shape[0]
    totals = np.empty((n, 1))
    for i in prange(n):
        totals[i, 0] = counts[i].sum()
    probs = counts.copy()
    probs = probs / totals
    return probs


if __name__ == "__main__":
    p = to_transition_matrix(np.arange(1.0, 17.0).reshape(4, 4))
    assert np.allclose(p.sum(axis=1), 1.0), f"first row sums to {p[0].sum():.3f}, not 1"
