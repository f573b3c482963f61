# In a tree reduction the barrier sits under `if lane < stride`, so only some threads of the block
# reach it.
# Model-labelled: numba 0.68.0, compiled to PTX and run in the CUDA simulator.
# With the fault: compiles to PTX and passes in the simulator; undefined behaviour by the CUDA
# programming guide

import numpy as np
from numba import cuda, float64

BLOCK = 64


# --- faulty
@cuda.jit
def block_sums(values, partial):
    scratch = cuda.shared.array(BLOCK, float64)
    lane = cuda.threadIdx.x
    i = cuda.grid(1)
    scratch[lane] = values[i] if i < values.size else 0.0
    cuda.syncthreads()
    stride = BLOCK // 2
    while stride > 0:
        if lane < stride:
            scratch[lane] += scratch[lane + stride]
            cuda.syncthreads()  # warning: numba-cuda-divergent-barrier
        stride //= 2
    if lane == 0:
        partial[cuda.blockIdx.x] = scratch[0]


partial = cuda.to_device(np.zeros(2))
block_sums[2, BLOCK](cuda.to_device(np.ones(100)), partial)
print(partial.copy_to_host())


# --- repaired
@cuda.jit
def block_sums(values, partial):
    scratch = cuda.shared.array(BLOCK, float64)
    lane = cuda.threadIdx.x
    i = cuda.grid(1)
    scratch[lane] = values[i] if i < values.size else 0.0
    cuda.syncthreads()
    stride = BLOCK // 2
    while stride > 0:
        if lane < stride:
            scratch[lane] += scratch[lane + stride]
        cuda.syncthreads()
        stride //= 2
    if lane == 0:
        partial[cuda.blockIdx.x] = scratch[0]


partial = cuda.to_device(np.zeros(2))
block_sums[2, BLOCK](cuda.to_device(np.ones(100)), partial)
print(partial.copy_to_host())
