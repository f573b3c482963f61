import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- a shape in a while loop
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    total = 0.0
    while n > 0:
        total += v  # error: triton-type-change
        n -= 500

kernel[(1,)](x, 1000, B=32)

# --- a constexpr in a loop
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    for k in range(n):
        B = B + k  # error: triton-type-change

kernel[(1,)](x, 1000, B=32)

# --- two arms
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    if n > 5:
        w = v
    else:
        w = v.to(tl.float16)  # error: triton-type-change

kernel[(1,)](x, 1000, B=32)

# --- a conditional expression
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = v if n > 5 else v.to(tl.float16)  # error: triton-type-change

kernel[(1,)](x, 1000, B=32)

# --- two returns
@triton.jit
def pick(v, n):
    if n > 5:
        return v
    return v.to(tl.float16)  # error: triton-type-change

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = pick(v, n)

kernel[(1,)](x, 1000, B=32)

# --- a run-time scalar widens a half
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    h = v.to(tl.float16)
    scale = 2.0
    for k in range(n):
        h = h * scale  # error: triton-type-change

kernel[(1,)](x, 1000, B=32)

# --- a literal does not
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    h = v.to(tl.float16)
    for k in range(2):
        h = h * 2.0

kernel[(1,)](x, 1000, B=32)

# --- static_range
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    total = 0.0
    for k in tl.static_range(2):
        total += v

kernel[(1,)](x, 1000, B=32)

# --- a change that is undone
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    for k in range(2):
        v = v.to(tl.float16)
        v = v.to(tl.float32)

kernel[(1,)](x, 1000, B=32)

# --- a constexpr condition
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    if B > 5:
        v = v.to(tl.float16)

kernel[(1,)](x, 1000, B=32)
