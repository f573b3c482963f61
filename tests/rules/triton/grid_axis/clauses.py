import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- a number
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

kernel[32](x, 1000, B=32)  # error: triton-grid-axis

# --- warps in a grid function
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

kernel[lambda meta: (8 * meta["num_warps"],)](x, 1000, B=32, num_warps=4)  # error: triton-grid-axis

# --- a fourth axis
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, tl.program_id(3))  # error: triton-grid-axis

kernel[(1,)](x, 1000, B=32)

# --- the wrong axis
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(1) * B + tl.arange(0, B)  # warning: triton-grid-axis
    tl.store(x_ptr + i, 0.0, mask=i < n)

kernel[(32,)](x, 1000, B=32)

# --- a list
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

kernel[[32, 1]](x, 1000, B=32)

# --- a stride of num_programs
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    for k in range(tl.program_id(1), n, tl.num_programs(1)):
        tl.store(x_ptr + k, 0.0)

kernel[(1,)](x, 1000, B=32)
