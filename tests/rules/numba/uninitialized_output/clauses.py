import numpy as np
from numba import cuda, guvectorize, njit

# --- a copy of the input's shape
@njit
def doubled(a):
    out = np.empty_like(a)
    for i in range(len(a)):
        out[i] += 2 * a[i]  # warning: numba-uninitialized-output: adds to `out`
    return out

# --- a running maximum
@njit("float64[:](float64[:, :])")
def tops(a):
    out = np.empty(a.shape[0])
    for i in range(a.shape[0]):
        for j in range(a.shape[1]):
            out[i] = max(out[i], a[i, j])  # warning: numba-uninitialized-output: updates `out`
    return out

# --- the caller allocates it
@njit
def count(keys, counts):
    for i in range(len(keys)):
        counts[keys[i]] += 1  # warning: numba-uninitialized-output

def histogram(keys):
    counts = np.empty(256, np.int64)
    count(keys, counts)
    return counts

# --- a device array
@cuda.jit
def count(keys, counts):
    i = cuda.grid(1)
    if i < keys.shape[0]:
        cuda.atomic.add(counts, keys[i], 1)  # warning: numba-uninitialized-output

def histogram(keys):
    counts = cuda.device_array(256, np.int32)
    count[(keys.shape[0] + 255) // 256, 256](keys, counts)
    return counts

# --- it is cleared in each of the usual ways
@njit
def sums(a):
    n = len(a)
    first, second = np.empty(n), np.empty(n)
    third = np.empty(n)
    fourth = np.empty((n, 2))
    fifth = np.empty(n)
    first[:] = 0
    second.fill(0)
    third[...] = 0
    same = fifth
    for i in range(n):
        row = fourth[i]
        row[:] = 0
        same[i] = 0
        first[i] += a[i]
        second[i] += a[i]
        third[i] += a[i]
        fourth[i, 0] += a[i]
        fifth[i] += a[i]
    return first, second, third, fourth, fifth

sums(np.ones(3))

# --- the first iteration sets it
@njit
def totals(a):
    out = np.empty(a.shape[0])
    for i in range(a.shape[0]):
        for j in range(a.shape[1]):
            if j > 0:
                out[i] += a[i, j]
            else:
                out[i] = a[i, j]
    return out

totals(np.ones((2, 3)))

# --- a helper clears it
@njit
def clear(a):
    a[:] = 0

@njit
def totals(a):
    out = np.empty(a.shape[0])
    for i in range(a.shape[0]):
        clear(out[i : i + 1])
        out[i] += a[i]
    return out

totals(np.ones(3))

# --- callers of a gufunc with no signatures pass its output
@guvectorize("(n)->(n)")
def add_to(a, out):
    for i in range(len(a)):
        out[i] += a[i]

add_to(np.ones(3), np.ones(3))
