# A gufunc adds into its output without setting it first.
# Ran on numba 0.68.1, CPU: AssertionError: the sums include leftover memory.
# After https://github.com/numba/numba/issues/5948

# --- faulty
import numpy as np
from numba import float32, guvectorize


@guvectorize([(float32[:, :], float32[:], float32[:])], "(r,c),(c)->(r)", nopython=True)
def weigh(table, weights, out):
    rows, cols = table.shape
    for r in range(rows):
        for c in range(cols):
            out[r] += table[r, c] * weights[c]  # warning: numba-uninitialized-output


if __name__ == "__main__":
    side = 12
    table = np.ones((side, side), dtype=np.float32)
    weights = np.ones(side, dtype=np.float32)
    for _ in range(3):
        assert (weigh(table, weights) == side).all(), "the sums include leftover memory"

# --- repaired
import numpy as np
from numba import float32, guvectorize


@guvectorize([(float32[:, :], float32[:], float32[:])], "(r,c),(c)->(r)", nopython=True)
def weigh(table, weights, out):
    rows, cols = table.shape
    for r in range(rows):
        out[r] = 0
        for c in range(cols):
            out[r] += table[r, c] * weights[c]


if __name__ == "__main__":
    side = 12
    table = np.ones((side, side), dtype=np.float32)
    weights = np.ones(side, dtype=np.float32)
    for _ in range(3):
        assert (weigh(table, weights) == side).all(), "the sums include leftover memory"
