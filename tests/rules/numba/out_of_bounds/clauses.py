import numpy as np
from numba import njit, prange

# --- one iteration too many
@njit
def total(a):
    s = 0.0
    for i in range(a.shape[0] + 1):
        s += a[i]  # warning: numba-out-of-bounds: reads `a[1001]`
    return s

# --- an output that is one short
@njit
def running(a):
    n = len(a)
    out = np.zeros(n)
    for i in range(n):
        out[i + 1] = out[i] + a[i]  # warning: numba-out-of-bounds: writes `out[1001]`
    return out

# --- the second axis, in a parallel loop
@njit(parallel=True)
def slopes(a, out):
    rows, columns = a.shape
    for r in prange(rows):
        for c in range(columns):
            out[r, c] = a[r, c + 1] - a[r, c]  # warning: numba-out-of-bounds: axis 1 has extent

# --- the length as an index
@njit
def last(a):
    return a[len(a)]  # warning: numba-out-of-bounds

# --- a count that is rounded to pairs
@njit
def total(a):
    s = 0.0
    n = len(a)
    for k in range(0, n - n % 2, 4):  # warning: numba-out-of-bounds: takes 4 elements at a time
        s += a[k] + a[k + 1] + a[k + 2] + a[k + 3]
    return s

# --- a guard
@njit
def steps(a):
    out = np.zeros(len(a))
    for i in range(len(a)):
        if i + 1 < len(a):
            out[i] = a[i + 1] - a[i]
        if i != len(a) - 1:
            out[i] += a[i + 1]
    return out

steps(np.ones(4))

# --- a negative index counts from the end
@njit
def around(a):
    out = np.zeros(len(a))
    for i in range(len(a)):
        out[i] = a[i - 1]
    return out

around(np.ones(4))

# --- data ends the loop
@njit
def until_end(a):
    s = 0.0
    for i in range(len(a)):
        s += a[i + 1]
        if a[i + 1] < 0:
            break
    return s

until_end(np.array([1.0, 2.0, -1.0]))

# --- data keeps the last element out
@njit
def pairs(a, has_next):
    s = 0.0
    for i in range(len(a)):
        if has_next[i]:
            s += a[i + 1]
    return s

pairs(np.ones(2), np.array([True, False]))

# --- offsets are one longer than what they count
@njit
def lengths(offsets, out):
    for i in range(len(out)):
        out[i] = offsets[i + 1] - offsets[i]

lengths(np.arange(4), np.zeros(3))

# --- the array is replaced by a longer one
@njit
def steps(a):
    n = len(a)
    a = np.append(a, 0.0)
    s = 0.0
    for i in range(n):
        s += a[i + 1]
    return s

steps(np.ones(4))

# --- a list grows
@njit
def grow(items):
    for i in range(len(items)):
        items.append(items[i])
        items[i + 1] += 1

grow([1, 2])
