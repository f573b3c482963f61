# Ran on Numba 0.68.0: each reported test gives the same answer for every value.
import math

import numpy as np
from numba import cuda, njit, vectorize

# --- `isnan` under `fastmath=True`
@njit(fastmath=True)
def count(a):
    n = 0
    for x in a:
        n += np.isnan(x)  # warning: numba-fastmath-test: is a NaN
        n += math.isnan(x)
    return n

count(np.ones(3))

# --- a value against itself, under `nnan`
@njit(fastmath={"nnan"})
def is_missing(a, i):
    return a[i] != a[i]  # warning: numba-fastmath-test

is_missing(np.ones(3), 0)

# --- infinity, under flags in a constant
FLAGS = {"ninf": True, "nsz": True}

@njit(fastmath=FLAGS)
def is_unreached(distance):
    return distance == -np.inf  # warning: numba-fastmath-test: is infinite

is_unreached(1.0)

# --- the flag for the other kind of value
@njit(fastmath={"ninf", "reassoc"})
def is_missing(x):
    return np.isnan(x)

is_missing(1.0)

# --- no `fastmath`
@njit(fastmath=False)
def is_missing(x):
    return np.isnan(x) or np.isinf(x)

is_missing(1.0)

# --- infinity as the start of a minimum
@njit(fastmath=True)
def least(a):
    best = np.inf
    for x in a:
        best = min(best, x)
    return best

least(np.ones(3))

# --- on a GPU [not run]
@cuda.jit(fastmath=True)
def clean(a):
    i = cuda.grid(1)
    if i < a.size and math.isnan(a[i]):
        a[i] = 0

# --- a ufunc for a GPU [not run]
@vectorize(["float32(float32)"], target="cuda", fastmath=True)
def clean(x):
    return 0 if math.isnan(x) else x

# --- infinity from a string [not run]
@njit(fastmath=True)
def is_unreached(distance):
    return distance == float("inf")  # warning: numba-fastmath-test
