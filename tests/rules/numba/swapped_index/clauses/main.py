import numpy as np
from numba import njit

# --- rows and columns are swapped
@njit
def distances(x, y):
    out = np.zeros((len(x), len(y)))
    for i in range(len(x)):
        for j in range(len(y)):
            out[j, i] = abs(x[i] - y[j])  # note: numba-swapped-index
    return out

distances(np.ones(3), np.ones(3))

# --- a row as long as one sequence, at an index over the other
@njit
def edits(x, y):
    row = np.zeros(len(y) + 1)
    for i in range(len(x)):
        row[i] = i + 1  # note: numba-swapped-index: runs up to
        for j in range(len(y)):
            row[j + 1] = row[j] + (x[i] != y[j])
    return row[-1]

edits(np.ones(3), np.ones(3))

# --- the sizes are asserted to be equal
@njit
def forces(x, mass):
    assert len(x) == len(mass)
    out = np.zeros(len(x))
    for i in range(len(x)):
        for j in range(len(mass)):
            out[i] += mass[j]
            out[j] -= mass[i]
    return out

forces(np.ones(3), np.ones(3))

# --- a flag says that the result is symmetric
@njit
def distances(x, y, symmetric):
    out = np.zeros((len(x), len(y)))
    for i in range(len(x)):
        for j in range(len(y)):
            out[i, j] = abs(x[i] - y[j])
            if symmetric:
                out[j, i] = out[i, j]
    return out

distances(np.ones(3), np.ones(3), True)

# --- one loop, over a second array of the same length
@njit
def product(x, y):
    out = np.zeros(len(x))
    for i in range(len(y)):
        out[i] = x[i] * y[i]
    return out

product(np.ones(3), np.ones(3))

# --- the first columns of a square array
@njit
def band(n, k):
    out = np.zeros((n, n))
    for i in range(n):
        for j in range(k):
            out[i, j] = 1
    return out

band(3, 2)
