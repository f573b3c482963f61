# `np.zeros(n, dtype=float)`, dtype strings, Numba types and `x.dtype` are all accepted.
# Ran on numba 0.68.0.
# Result: no error and no warning

# --- valid
import numba
import numpy as np


@numba.njit
def buffers(x):
    a = np.zeros(x.size, dtype=float)
    b = np.empty(x.size, dtype="int32")
    c = np.zeros(x.size, numba.uint8)
    d = np.ones(x.size, dtype=x.dtype)
    b[:] = int(x[0])
    return a, b, c, d


print([a.dtype for a in buffers(np.ones(2, dtype=np.float32))])
