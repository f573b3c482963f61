import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- a mask of None
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    v = tl.load(x_ptr, mask=None, other=0.0)  # error: triton-other-without-mask

kernel[(1,)](x, 1000, B=32)

# --- both None
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    v = tl.load(x_ptr, mask=None, other=None)

kernel[(1,)](x, 1000, B=32)
