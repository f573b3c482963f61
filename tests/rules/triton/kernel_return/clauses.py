import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- a number [triton==3.6.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    return 0  # error: triton-kernel-return

kernel[(1,)](x, 1000, B=32)

# --- None [triton==3.6.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    return None  # error: triton-kernel-return

kernel[(1,)](x, 1000, B=32)

# --- a constexpr in a later release [triton==3.7.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    return 0

kernel[(1,)](x, 1000, B=32)

# --- a run-time value there [triton==3.7.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    return n  # error: triton-kernel-return

kernel[(1,)](x, 1000, B=32)

# --- nothing
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    return

kernel[(1,)](x, 1000, B=32)
