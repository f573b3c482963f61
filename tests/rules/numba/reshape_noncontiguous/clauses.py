import numpy as np
from numba import njit

# --- a column
@njit
def f(a):
    return a[:, 1].reshape(-1, 1)  # error: numba-reshape-noncontiguous

f(np.ones((3, 4)))

# --- leading columns
@njit
def f(a):
    return a[:, :2].reshape(-1, 1)  # error: numba-reshape-noncontiguous

f(np.ones((3, 4)))

# --- every other row
@njit
def f(a):
    return a[::2].reshape(-1, 1)  # error: numba-reshape-noncontiguous

f(np.ones((3, 4)))

# --- two full slices
@njit
def f(a):
    return a[:, :].reshape(-1, 1)  # error: numba-reshape-noncontiguous

f(np.ones((3, 4)))

# --- a transpose
@njit
def f(a):
    return a.T.reshape(-1, 1)  # error: numba-reshape-noncontiguous

f(np.ones((3, 4)))

# --- np.reshape of a column
@njit
def f(a):
    return np.reshape(a[:, 1], (3, 1))  # error: numba-reshape-noncontiguous

f(np.ones((3, 4)))

# --- a parameter declared with any layout
@njit("f8[:, :](f8[:])")
def f(a):
    return a.reshape(-1, 1)  # error: numba-reshape-noncontiguous

f(np.ones(3))

# --- a parameter declared contiguous
@njit("f8[:, :](f8[::1])")
def f(a):
    return a.reshape(-1, 1)

f(np.ones(3))

# --- rows and ranges of rows
@njit
def f(a):
    return a[1].reshape(2, 2), a[1, :].reshape(2, 2), a[1, 2:].reshape(2, 1), a[0:2].reshape(8)

f(np.ones((3, 4)))

# --- copies
@njit
def f(a):
    column = a[:, 1]
    return column.copy().reshape(3, 1), column.ravel().reshape(3, 1), np.ascontiguousarray(column).reshape(3, 1)

f(np.ones((3, 4)))

# --- a fancy index
@njit
def f(a):
    return a[:, np.arange(2)].reshape(6)

f(np.ones((3, 4)))

# --- a parameter of unknown layout
import pickle

@njit
def f(a):
    return a.reshape(-1, 1)

f(pickle.loads(pickle.dumps(np.ones(3))))
