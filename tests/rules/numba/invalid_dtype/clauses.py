import numpy as np
from numba import float32, njit

# --- builtin int
@njit
def f(n):
    return np.zeros(n, dtype=int)  # error: numba-invalid-dtype

f(3)

# --- builtin bool
@njit
def f(n):
    return np.zeros(n, dtype=bool)  # error: numba-invalid-dtype

f(3)

# --- builtin complex
@njit
def f(n):
    return np.zeros(n, dtype=complex)  # error: numba-invalid-dtype

f(3)

# --- builtin object
@njit
def f(n):
    return np.zeros(n, dtype=object)  # error: numba-invalid-dtype

f(3)

# --- by position
@njit
def f(n):
    return np.empty(n, int)  # error: numba-invalid-dtype

f(3)

# --- through a constant
INDEX = int

@njit
def f(n):
    return np.zeros(n, dtype=INDEX)  # error: numba-invalid-dtype

f(3)

# --- int in astype
@njit
def f(a):
    return a.astype(int)  # error: numba-invalid-dtype

f(np.ones(3))

# --- float in astype
@njit
def f(a):
    return a.astype(float)  # error: numba-invalid-dtype

f(np.ones(3))

# --- float in array
@njit
def f(n):
    return np.array([n, n], dtype=float)  # error: numba-invalid-dtype

f(3)

# --- float in arange
@njit
def f(n):
    return np.arange(0, n, 1, dtype=float)  # error: numba-invalid-dtype

f(3)

# --- int in full gives float64
@njit
def f(n):
    return np.full(n, 0, dtype=int)  # error: numba-invalid-dtype

assert f(3).dtype == np.int64

# --- float in empty, zeros and ones
@njit
def f(n):
    return np.empty(n, dtype=float), np.zeros(n, dtype=float), np.ones(n, float)

f(3)

# --- np.bool
@njit
def f(n):
    return np.zeros(n, dtype=np.bool)

f(3)

# --- strings, Numba types and the dtype of an array
@njit
def f(a):
    return np.zeros(3, dtype="int32"), np.zeros(3, dtype=float32), np.zeros(3, dtype=a.dtype)

f(np.ones(3))

# --- conversions, and host code
@njit
def f(a):
    return int(a[0]) + float(a[1])

f(np.zeros(3, dtype=int).astype(float))
