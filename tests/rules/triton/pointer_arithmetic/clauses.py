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

# --- a quotient of arguments whose types are not known
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    half = n / 2  # error: triton-pointer-arithmetic
    v = tl.load(x_ptr + 4 * half + tl.arange(0, B))

kernel[(1,)](*eval("x, 1000"), B=32)

# --- the same, converted [partly checked]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    half = (n / 2).to(tl.int32)
    v = tl.load(x_ptr + 4 * half + tl.arange(0, B), mask=tl.arange(0, B) < n / 2)

kernel[(1,)](*eval("x, 100"), B=32)

# --- a wrapper that makes tensors contiguous passes numbers on
@triton.jit
def kernel(x_ptr, eps):
    tl.store(x_ptr, tl.load(x_ptr).to(tl.float32) + eps)  # assumed: tested-argument-is-a-number

def shift(x, eps):
    x, eps = (one.contiguous() if isinstance(one, torch.Tensor) else one for one in (x, eps))
    kernel[(1,)](x, eps)

shift(x, 0.5)
