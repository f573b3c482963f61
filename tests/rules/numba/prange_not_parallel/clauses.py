import numpy as np
from numba import njit, prange

# --- no parallel option
@njit
def f(a):
    for i in prange(a.size):  # note: numba-prange-not-parallel
        a[i] = 2.0

f(np.ones(3))

# --- parallel is false
@njit(parallel=False)
def f(a):
    for i in prange(a.size):  # note: numba-prange-not-parallel
        a[i] = 2.0

f(np.ones(3))

# --- an ordinary callee of a parallel function
@njit
def f(a):
    for i in prange(a.size):  # note: numba-prange-not-parallel
        a[i] = 2.0

@njit(parallel=True)
def g(a):
    f(a)

g(np.ones(3))

# --- parallel is true
@njit(parallel=True)
def f(a):
    for i in prange(a.size):
        a[i] = 2.0

f(np.ones(3))

# --- parallel is a variable
import os

PARALLEL = "SERIAL" not in os.environ

@njit(parallel=PARALLEL)
def f(a):
    for i in prange(a.size):
        a[i] = 2.0

f(np.ones(3))

# --- also compiled in parallel
def f(a):
    for i in prange(a.size):
        a[i] = 2.0

njit(f)(np.ones(3))
njit(parallel=True)(f)(np.ones(3))

# --- inlined into a parallel caller
@njit(inline="always")
def f(a):
    for i in prange(a.size):
        a[i] = 2.0

@njit(parallel=True)
def g(a):
    f(a)

g(np.ones(3))
