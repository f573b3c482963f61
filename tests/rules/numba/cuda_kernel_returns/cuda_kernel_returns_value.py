# A launched kernel returns a value.
# Ran on numba 0.68.0, compiled to PTX and run in the CUDA simulator.
# With the fault: TypeError: CUDA kernel must have void return type. (when compiled; the simulator
# accepts it)
# See https://github.com/numba/numba/issues/8717

import numpy as np
from numba import cuda


# --- faulty
@cuda.jit
def double(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] *= 2.0
    return a  # error: numba-cuda-kernel-returns


double[1, 8](cuda.to_device(np.ones(8)))


# --- repaired
@cuda.jit
def double(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] *= 2.0


double[1, 8](cuda.to_device(np.ones(8)))
