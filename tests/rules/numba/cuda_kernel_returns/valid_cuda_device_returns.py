# Device functions and `@njit` functions called from a kernel may return values, a bare return is
# fine, and the shared size and barrier condition are uniform.
# Ran on numba 0.68.0, compiled to PTX and run in the CUDA simulator.
# Result: no error and no warning

# --- valid
import numpy as np
from numba import cuda, float64, njit


@njit
def half(x):
    return 0.5 * x


@cuda.jit(device=True)
def blend(a, b):
    return half(a + b)


def make_smoother(block):
    halo = block + 1

    @cuda.jit
    def smooth(src, dst, passes):
        window = cuda.shared.array(halo, float64)
        if cuda.blockIdx.x * block >= src.size:
            return
        t = cuda.threadIdx.x
        i = cuda.grid(1)
        window[t + 1] = src[i] if i < src.size else 0.0
        if t == 0:
            window[0] = 0.0
        if passes > 0:
            cuda.syncthreads()
            if i < dst.size:
                dst[i] = blend(window[t], window[t + 1])

    return smooth


dst = cuda.to_device(np.zeros(20))
make_smoother(8)[4, 8](cuda.to_device(np.ones(20)), dst, 1)
print(dst.copy_to_host())
