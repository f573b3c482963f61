# A kernel imported from another module is called from host code like an ordinary function.
# Ran on numba 0.68.0, compiled to PTX and run in the CUDA simulator.
# With the fault: ValueError: Kernel launch configuration was not specified.
# See https://github.com/numba/numba/pull/4468

import numpy as np
from numba import cuda

import kernels


# --- faulty
def accumulate(alpha, x, y):
    d_x, d_y = cuda.to_device(x), cuda.to_device(y)
    kernels.saxpy(alpha, d_x, d_y)  # error: numba-cuda-launch
    return d_y.copy_to_host()


print(accumulate(2.0, np.ones(50), np.zeros(50)))


# --- repaired
def accumulate(alpha, x, y):
    d_x, d_y = cuda.to_device(x), cuda.to_device(y)
    kernels.saxpy[2, 16](alpha, d_x, d_y)
    return d_y.copy_to_host()


print(accumulate(2.0, np.ones(50), np.zeros(50)))
