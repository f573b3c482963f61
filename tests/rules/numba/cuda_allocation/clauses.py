import numpy as np
from numba import cuda, float64

# --- a kernel parameter
@cuda.jit
def f(a, n):
    tile = cuda.shared.array(n, float64)  # error: numba-cuda-allocation
    tile[0] = 1.0
    a[0] = tile[0]

f[1, 1](np.ones(3), 4)

# --- blockDim
@cuda.jit
def f(a):
    tile = cuda.shared.array(cuda.blockDim.x, float64)  # error: numba-cuda-allocation
    tile[0] = 1.0
    a[0] = tile[0]

f[1, 1](np.ones(3))

# --- an extent of an array
@cuda.jit
def f(a):
    tile = cuda.local.array(a.shape[0], float64)  # error: numba-cuda-allocation
    tile[0] = 1.0
    a[0] = tile[0]

f[1, 1](np.ones(3))

# --- a NumPy integer
TILE = np.int64(16)

@cuda.jit
def f(a):
    tile = cuda.shared.array(TILE, float64)  # error: numba-cuda-allocation
    tile[0] = 1.0
    a[0] = tile[0]

f[1, 1](np.ones(3))

# --- arithmetic on a named constant
TILE = 16

@cuda.jit
def f(a):
    tile = cuda.shared.array(TILE + 1, float64)  # error: numba-cuda-allocation
    tile[0] = 1.0
    a[0] = tile[0]

f[1, 1](np.ones(3))

# --- arithmetic in a tuple
TILE = 16

@cuda.jit
def f(a):
    tile = cuda.shared.array((TILE, TILE + 1), float64)  # error: numba-cuda-allocation
    tile[0, 0] = 1.0
    a[0] = tile[0, 0]

f[1, 1](np.ones(3))

# --- np.zeros
@cuda.jit
def f(a):
    made = np.zeros(3)  # error: numba-cuda-allocation
    a[0] = made[1]

f[1, 1](np.ones(3))

# --- np.empty
@cuda.jit
def f(a):
    made = np.empty(3)  # error: numba-cuda-allocation
    a[0] = made[1]

f[1, 1](np.ones(3))

# --- np.array
@cuda.jit
def f(a):
    made = np.array((1.0, 2.0))  # error: numba-cuda-allocation
    a[0] = made[1]

f[1, 1](np.ones(3))

# --- copy
@cuda.jit
def f(a):
    made = a.copy()  # error: numba-cuda-allocation
    a[0] = made[1]

f[1, 1](np.ones(3))

# --- a list
@cuda.jit
def f(a):
    made = [1.0, 2.0]  # error: numba-cuda-allocation
    a[0] = made[1]

f[1, 1](np.ones(3))

# --- an array expression
@cuda.jit
def f(a):
    made = a + a  # error: numba-cuda-allocation
    a[0] = made[1]

f[1, 1](np.ones(3))

# --- a global, computed outside the kernel
TILE = 16
PADDED = TILE + 1

@cuda.jit
def f(a):
    tile = cuda.shared.array(PADDED, float64)
    tile[0] = 1.0
    a[0] = tile[0]

f[1, 1](np.ones(3))

# --- a closure variable
def make(size):
    @cuda.jit
    def f(a):
        tile = cuda.shared.array(size, float64)
        tile[0] = a[0]

    return f

make(16)[1, 1](np.ones(3))

# --- a tuple of a global and a local
TILE = 16

@cuda.jit
def f(a):
    width = 4
    tile = cuda.shared.array((TILE, width), float64)
    tile[0, 0] = 1.0
    a[0] = tile[0, 0]

f[1, 1](np.ones(3))

# --- arithmetic on literals
@cuda.jit
def f(a):
    tile = cuda.local.array(2 * 8, float64)
    tile[0] = 1.0
    a[0] = tile[0]

f[1, 1](np.ones(3))

# --- dynamic shared memory
@cuda.jit
def f(a):
    tile = cuda.shared.array(0, float64)
    tile[0] = 1.0
    a[0] = tile[0]

f[1, 1, 0, 64](np.ones(3))

# --- a device function that is passed a literal
@cuda.jit(device=True)
def first(size):
    tile = cuda.local.array(size, float64)
    tile[0] = 1.0
    return tile[0]

@cuda.jit
def f(a):
    a[0] = first(4)

f[1, 1](np.ones(3))

# --- views and slice stores
@cuda.jit
def f(a):
    tail = a[1:]
    tail[:] = 0

f[1, 1](np.ones(3))
