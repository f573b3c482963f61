import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- an operator
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    tl.store(x_ptr + i, v + tl.zeros([16], tl.float32))  # error: triton-shape-mismatch

kernel[(1,)](x, 1000, B=32)

# --- where
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    tl.store(x_ptr + i, tl.where(tl.arange(0, 16) < n, v, 0.0))  # error: triton-shape-mismatch

kernel[(1,)](x, 1000, B=32)

# --- a store that widens
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    tl.store(x_ptr + i, v[:, None] * v[None, :])  # error: triton-shape-mismatch

kernel[(1,)](x, 1000, B=32)

# --- a block of one through a scalar pointer
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    tl.store(x_ptr, tl.sum(v, axis=0, keep_dims=True))  # error: triton-shape-mismatch

kernel[(1,)](x, 1000, B=32)

# --- an axis
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    tl.store(x_ptr, tl.sum(v, axis=1))  # error: triton-shape-mismatch

kernel[(1,)](x, 1000, B=32)

# --- trans of a vector
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    tl.store(x_ptr + i, tl.trans(v))  # error: triton-shape-mismatch

kernel[(1,)](x, 1000, B=32)

# --- reshape
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    tl.store(x_ptr, tl.sum(tl.reshape(v, (4, 4))))  # error: triton-shape-mismatch

kernel[(1,)](x, 1000, B=32)

# --- a load that its mask widens
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    tl.store(x_ptr, tl.sum(tl.load(x_ptr + i[:, None], mask=i[None, :] < n, other=0.0)))

kernel[(1,)](x, 1000, B=32)

# --- different ranks
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    tl.store(x_ptr + i, tl.sum(v[:, None] + v, axis=0))

kernel[(1,)](x, 1000, B=32)
