import numpy as np
from numba import njit

# --- a store into a global array
TABLE = np.zeros(3)

@njit
def f(n):
    TABLE[0] = n  # error: numba-frozen-global

f(3)

# --- an update of a global array
TABLE = np.zeros(3)

@njit
def f(n):
    TABLE[0] += n  # error: numba-frozen-global

f(3)

# --- a store in a callee
TABLE = np.zeros(3)

@njit
def clear(a):
    a[0] = 0.0  # error: numba-frozen-global

@njit
def f():
    clear(TABLE)

f()

# --- a store into an array of a closure
def make():
    table = np.zeros(3)

    @njit
    def f(n):
        table[0] = n  # error: numba-frozen-global

    return f

make()(3)

# --- assignment to a global name
count = 0

@njit
def f(n):
    global count
    count = n  # error: numba-frozen-global

f(3)

# --- a global list
SIZES = [1, 2]

@njit
def f(n):
    return SIZES[n]  # error: numba-frozen-global

f(1)

# --- a global dict
SIZES = {1: 2}

@njit
def f(n):
    return SIZES[n]  # error: numba-frozen-global

f(1)

# --- rebound between calls
SCALE = 2

@njit
def f(n):
    return SCALE * n

f(1)
SCALE = 3  # warning: numba-frozen-global
assert f(1) == 3

# --- rebound after a signature compiled it
SCALE = 2

@njit("i8(i8)")
def f(n):
    return SCALE * n

SCALE = 3  # warning: numba-frozen-global
assert f(1) == 3

# --- rebound before the first call
SCALE = 2

@njit
def f(n):
    return SCALE * n

SCALE = 3
assert f(1) == 3

# --- rebound after the last call
SCALE = 2

@njit
def f(n):
    return SCALE * n

assert f(1) == 2
SCALE = 3

# --- recompiled
SCALE = 2

@njit
def f(n):
    return SCALE * n

f(1)
SCALE = 3
f.recompile()
assert f(1) == 3

# --- scalars, tuples and arrays are read
SCALE = 2
SIZES = (1, 2)
TABLE = np.zeros(3)

@njit
def f(n):
    return SCALE * SIZES[n] + TABLE[n]

f(1)

# --- a local of the same name
TABLE = np.zeros(3)

@njit
def f(n):
    TABLE = np.zeros(3)
    TABLE[0] = n
    return TABLE

f(3)

# --- host code passes the global
TABLE = np.zeros(3)

@njit
def f(a):
    a[0] = 1.0

f(TABLE)
assert TABLE[0] == 1.0
