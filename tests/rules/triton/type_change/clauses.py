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

# --- a load that is widened elsewhere
@triton.jit
def kernel(x_ptr, y_ptr, cap, is_capped, B: tl.constexpr):
    row = tl.load(x_ptr + tl.arange(0, B)).to(tl.float32)
    first = tl.load(x_ptr)
    if is_capped:
        first = cap * tl.sigmoid(first / cap)  # warning: triton-type-change: makes this value float32
    tl.store(y_ptr, tl.sum(row) - first)

def run(x, y, cap):
    kernel[(1,)](x, y, cap, cap > 0, B=16)

# --- the same under a constexpr
@triton.jit
def kernel(x_ptr, y_ptr, cap, is_capped: tl.constexpr, B: tl.constexpr):
    row = tl.load(x_ptr + tl.arange(0, B)).to(tl.float32)
    first = tl.load(x_ptr)
    if is_capped:
        first = cap * tl.sigmoid(first / cap)
    tl.store(y_ptr, tl.sum(row) - first)

def run(x, y, cap):
    kernel[(1,)](x, y, cap, cap > 0, B=16)

# --- a constant in the other arm
@triton.jit
def kernel(g_ptr, y_ptr):
    i = tl.program_id(0)
    before = tl.load(g_ptr + i - 1) if i > 0 else 0.0
    tl.store(y_ptr + i, tl.load(g_ptr + i).to(tl.float32) - before)

def run(g, y):
    kernel[(len(g),)](g, y)
