import numpy as np
from numba import cuda, njit

# --- a launched kernel returns a value
@cuda.jit
def f(a):
    return a[0]  # error: numba-cuda-kernel-returns

f[1, 1](np.ones(3))

# --- a signature with a result
@cuda.jit("f8(f8[:])")  # error: numba-cuda-kernel-returns
def f(a):
    a[0] = 1.0

f[1, 1](np.ones(3))

# --- a kernel with a signature returns a value
@cuda.jit("void(f8[:])")
def f(a):
    return a[0]  # error: numba-cuda-kernel-returns

# --- return and return None
@cuda.jit
def f(a):
    if a[0] > 0:
        return
    a[0] = 1.0
    return None

f[1, 1](np.ones(3))

# --- a device function
@cuda.jit(device=True)
def double(x):
    return 2 * x

@cuda.jit
def f(a):
    a[0] = double(a[0])

f[1, 1](np.ones(3))

# --- a device function with a signature
@cuda.jit("f8(f8)", device=True)
def double(x):
    return 2 * x

@cuda.jit
def f(a):
    a[0] = double(a[0])

f[1, 1](np.ones(3))

# --- an njit callee
@njit
def double(x):
    return 2 * x

@cuda.jit
def f(a):
    a[0] = double(a[0])

f[1, 1](np.ones(3))

# --- a cuda.jit function that only device code calls
@cuda.jit
def double(x):
    return 2 * x

@cuda.jit
def f(a):
    a[0] = double(a[0])

f[1, 1](np.ones(3))
