import math

import numpy as np
from numba import cuda

@cuda.jit
def fill(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] = 1.0

a = np.zeros(64)

# --- no configuration
fill(a)  # error: numba-cuda-launch

# --- too many arguments
fill[2, 32](a, a)  # error: numba-cuda-launch

# --- too few arguments
fill[2, 32]()  # error: numba-cuda-launch

# --- a quotient as the grid
fill[a.size / 32, 32](a)  # error: numba-cuda-launch

# --- np.ceil as the grid
fill[np.ceil(a.size / 32), 32](a)  # error: numba-cuda-launch

# --- a float in the block
fill[2, (32.0, 1)](a)  # error: numba-cuda-launch

# --- four dimensions
fill[(2, 1, 1, 1), 32](a)  # error: numba-cuda-launch

# --- over 1024 threads [not run]
fill[1, 2048](a)  # error: numba-cuda-launch

# --- over 1024 threads in two dimensions [not run]
fill[1, (64, 32)](a)  # error: numba-cuda-launch

# --- z over 64 [not run]
fill[1, (1, 1, 128)](a)  # error: numba-cuda-launch

# --- math.ceil
fill[math.ceil(a.size / 32), 32](a)

# --- the largest block
fill[1, 1024](a)

# --- forall [partly checked]
fill.forall(a.size, tpb=32)(a)

# --- a saved configuration
launch = fill[2, 32]
launch(a)
