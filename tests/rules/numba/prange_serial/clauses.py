import numpy as np
from numba import njit, prange

# --- break
@njit(parallel=True)
def f(a):
    for i in prange(a.size):
        if a[i] < 0:
            break  # warning: numba-prange-serial
        a[i] = 2.0

f(np.ones(3))

# --- return
@njit(parallel=True)
def f(a):
    for i in prange(a.size):
        if a[i] < 0:
            return  # warning: numba-prange-serial
        a[i] = 2.0

f(np.ones(3))

# --- raise
@njit(parallel=True)
def f(a):
    for i in prange(a.size):
        if a[i] < 0:
            raise ValueError("negative")  # warning: numba-prange-serial
        a[i] = 2.0

f(np.ones(3))

# --- assert
@njit(parallel=True)
def f(a):
    for i in prange(a.size):
        assert a[i] > 0  # warning: numba-prange-serial
        a[i] = 2.0

f(np.ones(3))

# --- continue
@njit(parallel=True)
def f(a):
    for i in prange(a.size):
        if a[i] < 0:
            continue
        a[i] = 2.0

f(np.ones(3))
assert f.overloads[f.signatures[0]].metadata["parfors"]

# --- break of an inner loop
@njit(parallel=True)
def f(a):
    for i in prange(a.size):
        for k in range(3):
            if a[i] > 2:
                break
            a[i] += 1.0

f(np.ones(3))
assert f.overloads[f.signatures[0]].metadata["parfors"]

# --- a callee that raises
@njit
def checked(x):
    if x < 0:
        raise ValueError("negative")
    return x

@njit(parallel=True)
def f(a):
    for i in prange(a.size):
        a[i] = checked(a[i])

f(np.ones(3))
assert f.overloads[f.signatures[0]].metadata["parfors"]

# --- break of a nested prange
@njit(parallel=True)
def f(a):
    for i in prange(a.size):
        for k in prange(3):
            if a[i] > 2:
                break
            a[i] += 1.0

f(np.ones(3))
assert f.overloads[f.signatures[0]].metadata["parfors"]
