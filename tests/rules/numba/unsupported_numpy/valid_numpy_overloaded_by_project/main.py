# The project supplies its own overload of `np.tile`, and the axis keywords used here are
# supported.
# Ran on numba 0.68.0.
# Result: no error and no warning

# --- valid
import numpy as np
from numba import njit

import compat  # noqa: F401


@njit
def summary(table):
    return np.tile(table.sum(axis=0), 2), np.argmax(table, axis=1)


print(summary(np.arange(6.0).reshape(2, 3)))
