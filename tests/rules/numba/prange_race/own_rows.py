# Loops whose iterations keep to their own rows, and loops that nearly do. Model-labelled.
from numba import njit, prange


# --- each buffer has its own axis and step
@njit(parallel=True)
def spread(a, b, x):
    for i in prange(x.shape[0]):
        for j in range(3):
            a[2 * i + 1, j] += x[i]
            b[j, i] += a[2 * i + 1, 0]


# --- the counter stands on another axis in the read
@njit(parallel=True)
def transpose(a):
    for i in prange(a.shape[0]):
        for j in range(a.shape[0]):
            a[i, j] = a[j, i] + 1  # error: numba-prange-race


# --- the read has another offset
@njit(parallel=True)
def shift(a):
    for i in prange(a.shape[0] - 1):
        a[i] = a[i + 1] + 1  # error: numba-prange-race


# --- only the first of two loops keeps to its rows
@njit(parallel=True)
def twice(a, x):
    for i in prange(x.shape[0]):
        a[i] = 0
    for i in prange(x.shape[0]):
        a[i // 2] += x[i]  # error: numba-prange-race
