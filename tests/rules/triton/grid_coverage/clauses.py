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

# --- a second limit ends the data
@triton.jit
def kernel(x, out, n, m, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    ok = (i < n) & (i < m)
    tl.store(out + i, tl.load(x + i, mask=ok), mask=ok)

x = torch.rand(4096, device="cuda")
kernel[(triton.cdiv(1000, 256),)](x, x.new_empty(1000), 4096, 1000, B=256)

# --- a second limit leaves out the last element
@triton.jit
def kernel(x, out, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    m = (i < n) & (i + 1 < n)
    tl.store(out + i, tl.load(x + i + 1, mask=m) - tl.load(x + i, mask=m), mask=m)

x = torch.rand(1025, device="cuda")
kernel[(triton.cdiv(1024, 256),)](x, x.new_empty(1024), 1025, B=256)

# --- a factor is asserted to divide
@triton.jit
def kernel(x, out, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(out + i, tl.load(x + i, mask=i < n), mask=i < n)

def f(x, out):
    assert x.shape[-1] % 64 == 0
    kernel[(x.numel() // 64,)](x, out, x.numel(), B=64)  # assumed: remainder-is-handled

def g(x, out):
    M, K = x.shape
    assert K % 64 == 0
    kernel[(M * K // 64,)](x, out, M * K, B=64)

f(torch.ones(3, 64, device="cuda"), x)

# --- three ways to assert that a size divides
@triton.jit
def kernel(x, out, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(out + i, tl.load(x + i, mask=i < n), mask=i < n)

def f(x, out):
    n = x.numel()
    if n % 256:
        raise ValueError
    kernel[(n // 256,)](x, out, n, B=256)

def g(x, out):
    n = x.numel()
    assert n & 255 == 0
    kernel[(n // 256,)](x, out, n, B=256)

def h(x, out):
    n = x.numel()
    assert n % 1024 == 0
    kernel[(n // 256,)](x, out, n, B=256)

g(torch.ones(512, device="cuda"), x)

# --- swapped axes
@triton.jit
def kernel(x_ptr, m, n, B: tl.constexpr):
    r = tl.program_id(0) * B + tl.arange(0, B)[:, None]
    c = tl.program_id(1) * B + tl.arange(0, B)[None, :]
    tl.store(x_ptr + r * n + c, 0.0, mask=(r < m) & (c < n))

def clear(x):
    m, n = x.shape
    kernel[(triton.cdiv(n, 32), triton.cdiv(m, 32))](x, m, n, B=32)  # warning: triton-grid-coverage: but the kernel indexes that extent with axis
