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

# --- a copy is a tile again
@triton.jit
def kernel(x, stride):
    s = stride
    tl.store(x + tl.program_id(0) * s.to(tl.int64), 0.0)

x = torch.ones(1000, device="cuda")
kernel[(1000,)](x, x.stride(0))

# --- so are the copies in a tuple
@triton.jit
def kernel(x, s0, s1):
    a, b = s0, s1
    tl.store(x + tl.program_id(0) * a.to(tl.int64) + b.to(tl.int64), 0.0)

x = torch.ones(10, 10, device="cuda")
kernel[(10,)](x, x.stride(0), x.stride(1))
