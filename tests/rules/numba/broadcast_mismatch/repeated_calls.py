import os

import numpy as np
from numba import njit

@njit
def padded(a):
    return np.zeros(a.shape[0] + 1)

@njit
def add(a, b):
    return a + b

@njit
def subtract(a, b):
    return a - b  # error: numba-broadcast-mismatch

def fitting(n: int):
    a = np.ones(n)
    return add(padded(a), np.ones(n + 1))

# The result of a repeated call has the extents of its own argument.
def misfitting(m: int):
    b = np.ones(m)
    return subtract(padded(b), b)

def also_fitting(k: int):
    c = np.ones(k)
    return add(padded(c), np.ones(k + 1))

if os.environ.get("FAST"):
    wrap = lambda function: function
else:
    from accelerator import wrap

@wrap  # assumed: decorator-keeps-function
def total(a):
    return add(a, a)
