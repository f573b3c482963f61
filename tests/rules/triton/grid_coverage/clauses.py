import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- rounded down
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

def clear(y):
    n = y.numel()
    kernel[(n // 32,)](y, n, B=32)  # warning: triton-grid-coverage

clear(x[:992])

# --- a larger block
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

def clear(y):
    n = y.numel()
    kernel[(triton.cdiv(n, 64),)](y, n, B=32)  # error: triton-grid-coverage

clear(x[:992])

# --- rounded up by a sum
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

def clear(y):
    n = y.numel()
    kernel[((n + 31) // 32,)](y, n, B=32)

clear(x[:992])

# --- rounded up by negation
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

def clear(y):
    n = y.numel()
    kernel[(-(-n // 32),)](y, n, B=32)

clear(x[:992])

# --- rounded up by one
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

def clear(y):
    n = y.numel()
    kernel[((n - 1) // 32 + 1,)](y, n, B=32)

clear(x[:992])

# --- asserted to divide
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

def clear(y):
    n = y.numel()
    assert n % 32 == 0
    kernel[(n // 32,)](y, n, B=32)

clear(x[:992])

# --- refused unless it divides
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

def clear(y):
    n = y.numel()
    if n % 32:
        raise ValueError
    kernel[(n // 32,)](y, n, B=32)

clear(x[:992])

# --- no mask
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)

def clear(y):
    n = y.numel()
    kernel[(n // 32,)](y, n, B=32)

clear(x[:992])

# --- a tile whose size is out of sight
@triton.jit
def kernel(x_ptr, n, stride, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i * stride, 0.0, mask=i < n)

def clear(x):
    kernel[(triton.cdiv(x.numel(), 256),)](x, x.numel(), *x.stride(), 256)

clear(x)
