# An array of n + 1 bin edges is multiplied by an array of n counts; the shapes are only symbolic.
# Ran on numba 0.68.0, called from another module.
# With the fault: ValueError: unable to broadcast argument 1 to output array

import numpy as np
from numba import njit


# --- faulty
@njit
def binned_mean(samples, n_bins, lo, hi):
    edges = np.linspace(lo, hi, n_bins + 1)
    counts = np.zeros(n_bins)
    width = (hi - lo) / n_bins
    for s in samples:
        if lo <= s < hi:
            counts[int((s - lo) / width)] += 1.0
    centres = edges + 0.5 * width
    return np.sum(centres * counts) / counts.sum()  # error: numba-broadcast-mismatch


# --- repaired
@njit
def binned_mean(samples, n_bins, lo, hi):
    edges = np.linspace(lo, hi, n_bins + 1)
    counts = np.zeros(n_bins)
    width = (hi - lo) / n_bins
    for s in samples:
        if lo <= s < hi:
            counts[int((s - lo) / width)] += 1.0
    centres = edges[:-1] + 0.5 * width
    return np.sum(centres * counts) / counts.sum()
