# 64 threads are launched over 50 elements with no guard.
# Ran on numba 0.68.0, compiled to PTX and run in the CUDA simulator.
# With the fault: IndexError: tid=[21, 0, 0] ctaid=[1, 0, 0]: index 53 is out of bounds for axis 0
# with size 50 (in the simulator; it compiles)

import numpy as np
from numba import cuda


# --- faulty
@cuda.jit
def increment(a):
    i = cuda.grid(1)
    a[i] += 1.0  # error: numba-cuda-bounds-guard


increment[2, 32](cuda.to_device(np.zeros(50)))


# --- repaired
@cuda.jit
def increment(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] += 1.0


increment[2, 32](cuda.to_device(np.zeros(50)))
