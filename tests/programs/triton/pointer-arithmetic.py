import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- a literal
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    v = tl.load(x_ptr + 0.5)  # error: triton-pointer-arithmetic

kernel[(1,)](x, 1000, B=32)

# --- a converted quotient
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    v = tl.load(x_ptr + (n / 2).to(tl.int32))

kernel[(1,)](x, 1000, B=32)
