# The output parameter is rebound instead of written to, so the caller gets uninitialised memory.
# Ran on numba 0.68.0.
# With the fault: wrong result, no error from Numba: the output holds uninitialised values
# See https://github.com/numba/numba/issues/2010

import numpy as np
from numba import float64, guvectorize


# --- faulty
@guvectorize([(float64[:], float64[:])], "(t)->()", nopython=True)
def max_drawdown(equity, worst):
    peak = equity[0]
    drop = 0.0
    for value in equity:
        peak = max(peak, value)
        drop = max(drop, peak - value)
    worst = drop  # error: numba-gufunc-layout


if __name__ == "__main__":
    curves = np.array([[1.0, 5.0, 1.75], [9.0, 1.5, 8.0]])
    assert np.array_equal(max_drawdown(curves), [3.25, 7.5]), "the output holds uninitialised values"


# --- repaired
@guvectorize([(float64[:], float64[:])], "(t)->()", nopython=True)
def max_drawdown(equity, worst):
    peak = equity[0]
    drop = 0.0
    for value in equity:
        peak = max(peak, value)
        drop = max(drop, peak - value)
    worst[0] = drop


if __name__ == "__main__":
    curves = np.array([[1.0, 5.0, 1.75], [9.0, 1.5, 8.0]])
    assert np.array_equal(max_drawdown(curves), [3.25, 7.5]), "the output holds uninitialised values"
