import numpy as np
from numba import njit

# --- returns an array or a scalar
@njit
def f(a):
    if a[0] > 0:
        return a
    return 0.0  # error: numba-type-unify

f(np.ones(3))

# --- returns of different rank
@njit
def f(a):
    if a[0] > 0:
        return np.zeros(3)
    return np.zeros((3, 3))  # error: numba-type-unify

f(np.ones(3))

# --- returns of different dtype
@njit
def f(a):
    if a[0] > 0:
        return np.zeros(3)
    return np.zeros(3, np.int64)  # error: numba-type-unify

f(np.ones(3))

# --- returns tuples of different length
@njit
def f(a):
    if a[0] > 0:
        return 1, 2
    return 1, 2, 3  # error: numba-type-unify

f(np.ones(3))

# --- an array and a scalar meet after a branch
@njit
def f(a):
    if a[0] > 0:
        x = a
    else:
        x = 0.0  # error: numba-type-unify
    return x

f(np.ones(3))

# --- dtypes meet after a branch
@njit
def f(a):
    x = np.zeros(3)
    if a[0] > 0:
        x = np.zeros(3, np.int32)  # error: numba-type-unify
    return x

f(np.ones(3))

# --- a scalar and an array meet at a loop head
@njit
def f(a):
    total = 0.0
    for i in range(a.shape[0]):
        total = total + a[i]  # error: numba-type-unify
    return total

f(np.ones((3, 4)))

# --- float32 times a float is float64
@njit
def f(a):
    if a[0] > 0:
        return a
    return a * 2.0  # error: numba-type-unify

f(np.ones(3, np.float32))

# --- float32 times an integer is float32
@njit
def f(a):
    if a[0] > 0:
        return a
    return a * 2

f(np.ones(3, np.float32))

# --- a vector is made a matrix
@njit
def f(a):
    if a.ndim == 1:
        a = a.reshape(1, -1)  # error: numba-type-unify
    return a.sum()

f(np.ones(3))

# --- a matrix stays a matrix
@njit
def f(a):
    if a.ndim == 1:
        a = a.reshape(1, -1)
    return a.sum()

f(np.ones((3, 4)))

# --- straight-line rebinding
@njit
def f(a):
    x = 0.0
    x = a + x
    x = x.reshape(1, -1)
    return x

f(np.ones(3))

# --- dead at the join
@njit
def f(a):
    if a[0] > 0:
        x = a
        a[1] = x[0]
    else:
        x = 0.0
        a[1] = x
    return a

f(np.ones(3))

# --- numbers widen, also in tuples
@njit
def f(a):
    x = 0
    if a[0] > 0:
        x = 0.5
    if a[1] > 0:
        return x, 1
    return 1, 2.5

f(np.ones(3))

# --- layouts
@njit
def f(a):
    if a[0, 0] > 0:
        return a
    return a.T

f(np.ones((3, 4)))

# --- None with anything
@njit
def f(a):
    if a[0] > 0:
        return a
    return None

f(np.ones(3))

# --- a pruned test for None
@njit
def f(a, b):
    if b is None:
        return 0.0
    return a

f(np.ones(3), None)

# --- a pruned constant global
AS_ARRAY = True

@njit
def f(a):
    if AS_ARRAY:
        return a
    return 0.0

f(np.ones(3))

# --- the length of a shape is not pruned
@njit
def f(a):
    if len(a.shape) == 1:
        return a
    return 0.0  # error: numba-type-unify

f(np.ones(3))
