# Model-labelled.
import numpy as np
from numba import cuda

@cuda.jit
def double(a):
    row, column = cuda.grid(2)
    a[row, column] *= 2

# --- in Fortran order, the first subscript is the fast one [not run]
double[(32, 32), (32, 32)](cuda.to_device(np.ones((1024, 1024), np.float32, order="F")))

# --- a constant column of an array whose shape is not known [not run]
@cuda.jit("void(float32[:, :])")
def shift(points):
    points[cuda.grid(1), 0] += 1

# --- a row for each thread [not run]
@cuda.jit("void(float32[:, ::1])")
def clear(a):
    for k in range(a.shape[1]):
        a[cuda.grid(1), k] = 0  # note: numba-cuda-uncoalesced-access: 32 sectors
