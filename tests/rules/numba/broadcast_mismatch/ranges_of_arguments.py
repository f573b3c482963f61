# Two calls that differ only in the range of a counter give different shapes. Model-labelled.
import numpy as np
from numba import njit

@njit
def stencil(i):
    if i == 0:
        return np.ones(2)
    return np.ones(3)

@njit
def add(a, b):
    return a + b

def main(n: int):
    for i in range(1, n):
        add(stencil(i), np.ones(3))
    for i in range(n):
        w = stencil(i)
        if i == 0:
            add(w, np.ones(2))
