import numpy as np
from numba import njit


@njit
def constants():
    return np.maximum(np.ones((2, 3)), np.ones(2))  # error: numba-broadcast-mismatch: (2, 3) and (2,)


@njit
def shifted_slice(x):
    return x[1:] - x  # error: numba-broadcast-mismatch


@njit
def slope(x):
    return (x[1:] - x[:-1]) / x  # error: numba-broadcast-mismatch


@njit
def product():
    return np.ones((2, 3)) @ np.ones((2, 3))  # error: numba-broadcast-mismatch: as matrices


@njit
def stored(n):
    out = np.zeros(n + 1)
    out[1:] = np.ones(n)
    out[:] = np.arange(n)  # error: numba-broadcast-mismatch: is stored
    return out


@njit(parallel=True)
def wins_over_the_parallel_rule():
    a = np.ones((4, 3))
    a += np.ones(4)  # error: numba-broadcast-mismatch: does not check `+=`
    return a


@njit
def add(a, b):
    return a + b  # error: numba-broadcast-mismatch: (4,) and (5,)


@njit
def add_if_equal(a, b):
    if len(a) == len(b):
        return a + b
    return a


@njit
def add_if_asked(a, b, asked):
    if asked:
        return a + b
    return a


def host(settings):
    add(np.ones(4), np.ones(5))
    add_if_equal(np.ones(4), np.ones(5))
    add_if_asked(np.ones(4), np.ones(5), settings.asked)


@njit
def valid(x, n, m):
    unrelated = np.ones(n) + np.ones(m)
    stretched = np.ones((4, 1)) + np.ones(3)
    return x[2:] - 2 * x[1:-1] + x[:-2], unrelated, stretched


@njit
def guarded(n, pad):
    v = np.ones(n + 1) if pad else np.ones(n)
    if len(v) == n:
        return v * np.ones(n)
    return v


@njit
def no_signature(x):
    out = np.zeros(len(x) + 1)
    out[:] = x  # error: numba-broadcast-mismatch
    flat = np.arange(x.size + 1) * x.ravel()  # error: numba-broadcast-mismatch
    return flat, np.where(np.ones(3) > 0, np.ones(4), 0.0)  # error: numba-broadcast-mismatch


@njit
def a_list_is_concatenated(items):
    return items[1:] + items


@njit
def grows_in_a_loop(n):
    a = np.ones(2)
    for i in range(n):
        if i == 1:
            a = a + np.ones(3)
        a = np.ones(3)
    return a
