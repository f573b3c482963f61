import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- 1
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    v = tl.load(x_ptr + n.to(tl.int64))  # error: triton-specialized-argument

kernel[(1,)](x, 1, B=32)

# --- 2
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    v = tl.load(x_ptr + n.to(tl.int64))

kernel[(1,)](x, 2, B=32)

# --- exempt
@triton.jit(do_not_specialize=["n"])
def kernel(x_ptr, n, B: tl.constexpr):
    v = tl.load(x_ptr + n.to(tl.int64))

kernel[(1,)](x, 1, B=32)
