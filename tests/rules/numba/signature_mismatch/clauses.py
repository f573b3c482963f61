import numpy as np
from numba import float64, njit, types, vectorize

# --- too few types
@njit("f8(f8)")  # error: numba-signature-mismatch
def f(x, y):
    return x + y

f(1.0, 2.0)

# --- too many types
@njit(float64(float64, float64))  # error: numba-signature-mismatch
def f(x):
    return x

f(1.0)

# --- a default counts
@njit("f8(f8)")  # error: numba-signature-mismatch
def f(x, y=1.0):
    return x + y

f(1.0)

# --- a value for void
@njit("void(f8[:])")
def f(a):
    return a[0]  # error: numba-signature-mismatch

f(np.ones(3))

# --- a tuple for a scalar
@njit("f8(f8[:])")
def f(a):
    return a[0], a[1]  # error: numba-signature-mismatch

f(np.ones(3))

# --- a result of another dtype
@njit("f4[:](f8[:])")
def f(a):
    return np.zeros(3)  # error: numba-signature-mismatch

f(np.ones(3))

# --- a result of another rank
@njit("f8[:](f8[:])")
def f(a):
    return np.zeros((3, 3))  # error: numba-signature-mismatch

f(np.ones(3))

# --- an argument of another dtype
@njit("f8(f8[:])")
def f(a):
    return a.sum()

f(np.arange(3))  # error: numba-signature-mismatch

# --- an argument of another rank
@njit("f8(f8[:])")
def f(a):
    return a.sum()

f(np.ones((3, 3)))  # error: numba-signature-mismatch

# --- a strided argument
@njit("f8(f8[::1])")
def f(a):
    return a.sum()

f(np.ones(6)[::2])  # error: numba-signature-mismatch

# --- Fortran order for C order
@njit("f8(f8[:, ::1])")
def f(a):
    return a.sum()

f(np.ones((3, 4)).T)  # error: numba-signature-mismatch

# --- a global array passed by jitted code
TABLE = np.ones(3)

@njit("f8(f8[:])")
def f(a):
    return a.sum()

@njit
def g():
    return f(TABLE)  # error: numba-signature-mismatch

g()

# --- a global array passed by host code
TABLE = np.ones(3)

@njit("f8(f8[:])")
def f(a):
    return a.sum()

f(TABLE)

# --- an omitted default
@njit("f8(f8, f8)")
def f(x, y=1.0):
    return x + y

f(1.0)  # error: numba-signature-mismatch

# --- an omitted default with its type
@njit([float64(float64, types.Omitted(1.0))])
def f(x, y=1.0):
    return x + y

f(1.0)

# --- vectorize with an unsafe cast
@vectorize(["f4(f4)"])
def f(x):
    return 2 * x

f(np.ones(3))  # error: numba-signature-mismatch

# --- vectorize with a safe cast
@vectorize(["f8(f8)"])
def f(x):
    return 2 * x

f(np.ones(3, np.float32))

# --- any number converts
@njit("i8(i8, f4)")
def f(x, y):
    return x + y

f(2.5, 1)

# --- C or Fortran order for any layout
@njit("f8(f8[:, :])")
def f(a):
    return a.sum()

f(np.ones((3, 4)))
f(np.ones((3, 4)).T)

# --- a later signature fits
@njit(["f8(f8[:])", "i8(i8[:])"])
def f(a):
    return a.sum()

f(np.arange(3))

# --- an inlined call ignores the signature
@njit("float64(float32[:])", inline="always")
def first(a):
    return a[0]

@njit
def f(a):
    return first(a)

f(np.ones(3))
