# These broadcasts work under parallel=True: lower rank, `reshape(-1, 1)`, a literal 1 in an
# allocation, `np.where`, and one done in a serial callee.
# Ran on numba 0.68.0.
# Result: no error and no warning

# --- valid
import numpy as np
from numba import njit


@njit
def serial_scale(a, v):
    return a * v[:, None]


@njit(parallel=True)
def combine(a, per_row, per_column):
    b = a - per_column
    c = b * per_row.reshape(-1, 1)
    d = c + np.ones((a.shape[0], 1))
    e = np.where(np.expand_dims(per_row, 1) > 1.0, d, 0.0)
    return serial_scale(e, per_row)


args = (np.arange(12.0).reshape(4, 3), np.arange(4.0), np.arange(3.0))
assert np.allclose(combine(*args), combine.py_func(*args))
