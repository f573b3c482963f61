import numpy as np
from numba import njit, prange

# --- floor division
@njit(parallel=True)
def f(a):
    s = 100000
    for i in prange(a.size):
        s //= a[i]  # error: numba-prange-reduction
    return s

assert f(np.arange(1, 9)) == f.py_func(np.arange(1, 9))

# --- bitwise or
@njit(parallel=True)
def f(a):
    s = 0
    for i in prange(a.size):
        s |= a[i]  # error: numba-prange-reduction
    return s

assert f(np.arange(1, 9)) == f.py_func(np.arange(1, 9))

# --- mixed operators
@njit(parallel=True)
def f(a):
    s = 1.0
    for i in prange(a.size):
        s += a[i]
        s *= 2.0  # error: numba-prange-reduction
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- a recurrence
@njit(parallel=True)
def f(a):
    s = 0.0
    for i in prange(a.size):
        s = 0.5 * s + a[i]  # error: numba-prange-reduction
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- a conditional maximum
@njit(parallel=True)
def f(a):
    s = 0.0
    for i in prange(a.size):
        if a[i] > s:
            s = a[i]  # error: numba-prange-reduction
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- a flag
@njit(parallel=True)
def f(a):
    s = False
    for i in prange(a.size):
        if a[i] > 4:
            s = True  # error: numba-prange-reduction
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- a counter as an index
@njit(parallel=True)
def f(a, out):
    n = 0
    for i in prange(a.size):
        out[n] = a[i]  # error: numba-prange-reduction
        n += 1
    return n

out = np.zeros(8)
f(np.ones(8), out)
assert out.sum() == 8

# --- +=
@njit(parallel=True)
def f(a):
    s = 0.0
    for i in prange(a.size):
        s += a[i]
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- -=
@njit(parallel=True)
def f(a):
    s = 0.0
    for i in prange(a.size):
        s -= a[i]
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- *=
@njit(parallel=True)
def f(a):
    s = 1.0
    for i in prange(a.size):
        s *= a[i]
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- /=
@njit(parallel=True)
def f(a):
    s = 1.0
    for i in prange(a.size):
        s /= 2.0
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- a sum written out
@njit(parallel=True)
def f(a):
    s = 0.0
    for i in prange(a.size):
        s = s + a[i]
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- max
@njit(parallel=True)
def f(a):
    s = 0.0
    for i in prange(a.size):
        s = max(s, a[i])
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- min
@njit(parallel=True)
def f(a):
    s = 9.0
    for i in prange(a.size):
        s = min(s, a[i])
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- a conditional sum
@njit(parallel=True)
def f(a):
    s = 0.0
    for i in prange(a.size):
        if a[i] > 4:
            s += a[i]
    return s

assert f(np.arange(1.0, 9.0)) == f.py_func(np.arange(1.0, 9.0))

# --- a temporary
@njit(parallel=True)
def f(a):
    t = 0.0
    for i in prange(a.size):
        t = 2 * a[i]
        a[i] = t
    return a

assert f(np.ones(8)).sum() == 16

# --- a search that resumes where it has skipped to
@njit(parallel=True)
def close_pairs(times, window):
    counts = np.zeros(times.size, np.int64)
    start = 0
    for i in prange(times.size):
        for j in range(start, i):  # assumed: search-resumes
            if times[i] - times[j] > window:
                start += 1
            else:
                counts[i] += 1
    return counts

assert close_pairs(np.arange(100), 3).sum() == 294
