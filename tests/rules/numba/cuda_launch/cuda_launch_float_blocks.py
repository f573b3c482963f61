# `np.ceil` returns a float, and launch dimensions must be integers.
# Ran on numba 0.68.0, compiled to PTX and run in the CUDA simulator.
# With the fault: TypeError: griddim must be a sequence of integers, got [np.float64(2.0)]

import numpy as np
from numba import cuda

THREADS = 32


@cuda.jit
def clamp(a, limit):
    i = cuda.grid(1)
    if i < a.size and a[i] > limit:
        a[i] = limit


# --- faulty
def clamp_on_device(host, limit):
    device = cuda.to_device(host)
    blocks = np.ceil(host.size / THREADS)
    clamp[blocks, THREADS](device, limit)  # error: numba-cuda-launch
    return device.copy_to_host()


print(clamp_on_device(np.arange(50.0), 10.0))


# --- repaired
def clamp_on_device(host, limit):
    device = cuda.to_device(host)
    blocks = (host.size + THREADS - 1) // THREADS
    clamp[blocks, THREADS](device, limit)
    return device.copy_to_host()


print(clamp_on_device(np.arange(50.0), 10.0))
