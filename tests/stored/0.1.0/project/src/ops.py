import numba
import numpy as np
from mylib import fast_jit


@fast_jit
def in_baseline(n):
    return np.zeros(n, dtype=int)


@numba.njit
def on_its_line(n):
    return np.ones(n, dtype=int)  # kernlint: ignore[numba-invalid-dtype] a reason


# kernlint: ignore[numba, cuda]
@numba.njit
def above_it(n):
    return np.empty(n, dtype=int)


@numba.njit
def first_row(a):
    return a[0, 0]


@numba.njit
def unused(a):
    for i in numba.prange(len(a)):
        a[i] = 0  # kernlint: ignore[numba-invalid-dtype]


@numba.njit
def added_later(n):
    return np.zeros((n, n), dtype=int)
