# The early return joins the two range tests with `and`, so threads outside the image in only one
# direction go on.
# Ran on numba 0.68.0, compiled to PTX and run in the CUDA simulator.
# With the fault: IndexError: tid=[2, 3, 0] ctaid=[0, 1, 0]: index 7 is out of bounds for axis 1
# with size 7 (in the simulator; it compiles)
# See https://github.com/numba/numba/issues/6884

import math

import numpy as np
from numba import cuda

TILE = (4, 4)


# --- faulty
@cuda.jit
def invert(image, out):
    row, col = cuda.grid(2)
    if row >= out.shape[0] and col >= out.shape[1]:
        return
    out[row, col] = 1.0 - image[row, col]  # error: numba-cuda-bounds-guard


def negative(image):
    d_image = cuda.to_device(image)
    d_out = cuda.device_array_like(image)
    grid = (math.ceil(image.shape[0] / TILE[0]), math.ceil(image.shape[1] / TILE[1]))
    invert[grid, TILE](d_image, d_out)
    return d_out.copy_to_host()


print(negative(np.zeros((6, 7))))


# --- repaired
@cuda.jit
def invert(image, out):
    row, col = cuda.grid(2)
    if row >= out.shape[0] or col >= out.shape[1]:
        return
    out[row, col] = 1.0 - image[row, col]


def negative(image):
    d_image = cuda.to_device(image)
    d_out = cuda.device_array_like(image)
    grid = (math.ceil(image.shape[0] / TILE[0]), math.ceil(image.shape[1] / TILE[1]))
    invert[grid, TILE](d_image, d_out)
    return d_out.copy_to_host()


print(negative(np.zeros((6, 7))))
