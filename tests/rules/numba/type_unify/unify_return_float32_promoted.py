# In Numba a float32 array times a Python float is float64, so the two returns have different
# dtypes.
# Ran on numba 0.68.0, called from another module.
# With the fault: TypingError: Can't unify return type from the following types: array(float32, 1d,
# C), array(float64, 1d, C)
# See https://github.com/numba/numba/issues/4774

import numba
import numpy as np


# --- faulty
@numba.jit(nopython=True)
def rolling_rank_percent(series, window):
    n = series.shape[0]
    if n < window:
        return np.full(n, np.nan, dtype=np.float32)
    rank = np.zeros(n, dtype=np.float32)
    for t in range(window - 1, n):
        rank[t] = np.sum(series[t - window + 1:t + 1] <= series[t]) / window
    return rank * 100.0  # error: numba-type-unify


# --- repaired
@numba.jit(nopython=True)
def rolling_rank_percent(series, window):
    n = series.shape[0]
    if n < window:
        return np.full(n, np.nan, dtype=np.float32)
    rank = np.zeros(n, dtype=np.float32)
    for t in range(window - 1, n):
        rank[t] = np.sum(series[t - window + 1:t + 1] <= series[t]) / window
    return rank * np.float32(100.0)
