import numpy as np
from elsewhere import THREADS
from numba import njit, prange

SIGNATURE = "(f8[:, ::1], f8[::1])"


@njit(SIGNATURE, parallel=True)
def unseen(a, v):
    b = a * v[:, None]  # warning: numba-parallel-broadcast: cannot see
    c = a / a[:, :1]  # warning: numba-parallel-broadcast
    d = np.ones((len(v), 3)) + np.sqrt(np.expand_dims(v, 1))  # error: numba-parallel-broadcast
    e = a + np.full((len(v), 1), 2.0)  # warning: numba-parallel-broadcast
    f = v + np.array([2.0])  # warning: numba-parallel-broadcast: silently
    g = a / (np.ones((len(v), 1)) + v[:, None])  # warning: numba-parallel-broadcast
    return b, c, d, e, f, g


@njit(parallel=True)
def minus_one(v):
    doubled = v.reshape((-1, 1)) * 2  # error: numba-parallel-broadcast: the -1
    zeros = np.zeros(np.reshape(v, (-1, 2)).shape)  # error: numba-parallel-broadcast
    return doubled, zeros, v.reshape((-1, 2))[0], v.reshape((-1, 2)).sum(axis=0)


@njit(SIGNATURE, parallel=True)
def never_stretched(a, v):
    a /= v.reshape(-1, 1)  # warning: numba-parallel-broadcast: wrong numbers
    a -= a[0].copy()  # error: numba-parallel-broadcast: lower rank
    a[:, :] = v.reshape(-1, 1)  # warning: numba-parallel-broadcast: a slice store
    a[:] = v.reshape(-1, 1)


@njit(SIGNATURE, parallel=True)
def in_place_works_in_a_prange(a, v):
    for _ in prange(2):
        local = a.copy()
        local -= a[0].copy()
        local *= v.reshape(-1, 1)
        local *= v[:, None]  # warning: numba-parallel-broadcast: cannot see


@njit(inline="always")
def inlined(a, v):
    return a * v[:, None]  # warning: numba-parallel-broadcast


@njit
def serial(a, v):
    return a * v[:, None]


@njit
def column(v):
    return v.reshape(-1, 1)


@njit(SIGNATURE, parallel=True)
def callees(a, v):
    return inlined(a, v), serial(a, v), a * column(v)  # warning: numba-parallel-broadcast


@njit(parallel=True)
def parameter(a, b):
    return a + b  # error: numba-parallel-broadcast


parameter(np.ones((4, 3)), np.ones((4, 1)))


@njit(SIGNATURE, parallel=True)
def valid(a, v):
    seen = a * v.reshape(-1, 1) + np.ones((1, len(v))).T.copy() * 2
    return seen - a[0], v[:, None] * v[:, None], np.where(v[:, None] > 0, a, 0.0)


@njit(SIGNATURE, parallel=THREADS)
def not_known_to_be_parallel(a, v):
    return a * v[:, None]
