# `TILE + 1` inside the kernel is not a literal, even though TILE is a constant; computed at module
# level it is.
# Ran on numba 0.68.0, compiled to PTX and run in the CUDA simulator.
# With the fault: TypingError: No implementation of function Function(<function shared.array>)
# found for signature: array(Tuple(Literal[int](4), int64), class(float32)) (when compiled; the
# simulator accepts it)
# See https://github.com/numba/numba/issues/2279

import numpy as np
from numba import cuda, float32

# --- faulty
TILE = 4


@cuda.jit
def transpose(src, dst):
    tile = cuda.shared.array((TILE, TILE + 1), float32)  # error: numba-cuda-allocation
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    x0, y0 = cuda.blockIdx.x * TILE, cuda.blockIdx.y * TILE
    if y0 + ty < src.shape[0] and x0 + tx < src.shape[1]:
        tile[ty, tx] = src[y0 + ty, x0 + tx]
    cuda.syncthreads()
    if x0 + ty < dst.shape[0] and y0 + tx < dst.shape[1]:
        dst[x0 + ty, y0 + tx] = tile[tx, ty]


a = np.arange(64, dtype=np.float32).reshape(8, 8)
transpose[(2, 2), (TILE, TILE)](cuda.to_device(a), cuda.device_array_like(a))


# --- repaired
TILE = 4
PADDED = TILE + 1


@cuda.jit
def transpose(src, dst):
    tile = cuda.shared.array((TILE, PADDED), float32)
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    x0, y0 = cuda.blockIdx.x * TILE, cuda.blockIdx.y * TILE
    if y0 + ty < src.shape[0] and x0 + tx < src.shape[1]:
        tile[ty, tx] = src[y0 + ty, x0 + tx]
    cuda.syncthreads()
    if x0 + ty < dst.shape[0] and y0 + tx < dst.shape[1]:
        dst[x0 + ty, y0 + tx] = tile[tx, ty]


a = np.arange(64, dtype=np.float32).reshape(8, 8)
transpose[(2, 2), (TILE, TILE)](cuda.to_device(a), cuda.device_array_like(a))
