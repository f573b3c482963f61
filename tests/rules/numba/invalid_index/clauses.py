import math

import numpy as np
from numba import cuda, njit, prange

# --- more subscripts than dimensions
@njit
def f(a):
    return a[0, 1]  # error: numba-invalid-index

f(np.ones(3))

# --- shape beyond the rank
@njit
def f(a):
    return a.shape[1]  # error: numba-invalid-index

f(np.ones(3))

# --- shape unpacked into too many names
@njit
def f(a):
    rows, columns = a.shape  # error: numba-invalid-index
    return rows + columns

f(np.ones(3))

# --- a scalar is indexed
@njit
def f(a):
    total = a.sum()
    return total[0]  # error: numba-invalid-index

f(np.ones(3))

# --- an array in one element
@njit
def f(a):
    a[0] = np.ones(2)  # error: numba-invalid-index

f(np.ones(3))

# --- a quotient as an index
@njit
def f(a):
    return a[a.size / 2]  # error: numba-invalid-index

f(np.ones(3))

# --- np.floor as an index
@njit
def f(a):
    return a[np.floor(a[0])]  # error: numba-invalid-index

f(np.ones(3))

# --- a floored float quotient as an index
@njit
def f(a):
    return a[a[0] // 2]  # error: numba-invalid-index

f(np.ones(3))

# --- a join with a float
@njit
def f(a):
    k = 0.0
    for i in range(a.size):
        if a[i] > 0:
            k = i
    return a[k]  # error: numba-invalid-index

f(np.ones(3))

# --- a float as an extent
@njit
def f(a):
    return np.zeros(a.size / 2)  # error: numba-invalid-index

f(np.ones(3))

# --- a list as an index
@njit
def f(a):
    return a[[0, 1]]  # error: numba-invalid-index

f(np.ones(3))

# --- conversions to an integer
@njit
def f(a):
    return a[math.floor(a[0])] + a[round(a[0])] + a[int(a[0])]

f(np.ones(3))

# --- float slice bounds
@njit
def f(a):
    return a[: a.size / 2]

f(np.ones(3))

# --- range of a float
@njit
def f(a):
    for i in range(a.size / 2):
        a[i] = 0.0

f(np.ones(3))

# --- shape unpacked into too few names
@njit
def f(a):
    (rows,) = a.shape  # error: numba-invalid-index
    return rows

f(np.ones((3, 4)))

# --- cuda.grid unpacked into the wrong count
@cuda.jit
def f(a):
    i, j, k = cuda.grid(2)  # error: numba-invalid-index
    a[0] = i + j + k

f[1, 1](np.ones(3))

# --- min of the prange index and a signed integer
@njit(parallel=True)
def f(a, out):
    for i in prange(a.size):
        out[i] = a[min(i, a.size - 2)]  # error: numba-invalid-index

f(np.ones(4), np.ones(4))

# --- arithmetic on the prange index
@njit(parallel=True)
def f(a, out, n, w):
    for i in prange(n):
        for x in range(w):
            out[i * w + x] = a[i + 1] + a[i - 1]

f(np.ones(4), np.ones(6), 3, 2)

# --- several index arrays
@njit
def f(a, rows):
    return a[rows, rows]

f(np.ones((3, 3)), np.arange(2))

# --- several index arrays before 0.66 [not run] [numba==0.65.1]
@njit
def f(a, rows):
    return a[rows, rows]  # error: numba-invalid-index

f(np.ones((3, 3)), np.arange(2))

# --- a tuple with a field named size
import collections

Sets = collections.namedtuple("Sets", ["parent", "size"])

@njit
def join(sets, x, y):
    sets.size[x] += sets.size[y]
    sets.parent[y] = x

join(Sets(np.arange(3), np.ones(3)), 0, 1)

# --- an array of rank 0 takes an empty tuple
offset = np.array(2)

@njit
def shifted(x, where):
    return x + offset[where]

shifted(1, ())

# --- a closure over one of two jitted functions
def make(values, is_periodic, is_uniform):
    if is_periodic:
        get = njit(lambda: 0)
    else:
        get = njit(lambda: values)
    if is_uniform:
        return njit(lambda i: get())

    @njit
    def at(i):
        return get()[i + 0, 0]

    return at

make(np.ones((2, 2)), False, False)(0)
