import triton
import triton.language as tl

@triton.jit
def fill(x_ptr):
    tl.store(x_ptr + tl.arange(0, 96), 0.0)  # assumed: module-named-for-fork
