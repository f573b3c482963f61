import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- continue
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    for k in range(n):
        continue  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- try
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    try:  # error: triton-unsupported-python
        pass
    finally:
        pass

kernel[(1,)](x, 1000, B=32)

# --- raise
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    raise ValueError  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- del
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    del v  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- import
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    import math  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- lambda
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    twice = lambda a: 2 * a  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- a nested function
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    def twice(a):  # error: triton-unsupported-python
        return 2 * a

kernel[(1,)](x, 1000, B=32)

# --- a dict
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    parts = {"v": v}  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- return in a loop
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    for k in range(n):
        return  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- the else of a loop
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    for k in range(n):
        pass
    else:
        pass  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- a loop over a block
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    for k in i:  # error: triton-unsupported-python
        pass

kernel[(1,)](x, 1000, B=32)

# --- a loop over a tuple [triton==3.6.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    for k in (1, 2):  # error: triton-unsupported-python
        pass

kernel[(1,)](x, 1000, B=32)

# --- in
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    inside = n in (1, 2)  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- a chained assignment
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    a = b = v  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- the matrix operator
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = v[:, None] @ v[None, :]  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- a power
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = v**2  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- an assignment to an element
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    v[0] = 1.0  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- an element
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = v[0]  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- a slice
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = v[:16]  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- if on a block
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    if v > 0:  # error: triton-unsupported-python
        pass

kernel[(1,)](x, 1000, B=32)

# --- float of a run-time value
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = float(n)  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- a builtin
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = abs(v)  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- a plain function
def twice(a):
    return 2 * a

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = twice(v)  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- a name after its loop
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    for k in range(n):
        w = v
    tl.store(x_ptr + i, w)  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- a name after its arm
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    if n > 5:
        w = v
    tl.store(x_ptr + i, w)  # error: triton-unsupported-python

kernel[(1,)](x, 1000, B=32)

# --- a dead arm
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    if B > 64:
        w = v**2

kernel[(1,)](x, 1000, B=32)

# --- a chained comparison in a later release [triton==3.9.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    tl.store(x_ptr + i, v, mask=0 < i < n)

kernel[(1,)](x, 1000, B=32)

# --- an early return
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    if n < 5:
        return
    tl.store(x_ptr + i, v)

kernel[(1,)](x, 1000, B=32)

# --- Python on constexprs
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = v * float(B) * B**-0.5 * min(B, 4) * v.shape[0]

kernel[(1,)](x, 1000, B=32)

# --- a comprehension over a tuple
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    a, b = [2 * w for w in (v, v)]

kernel[(1,)](x, 1000, B=32)

# --- the file turns the interpreter on [not run]
import os

os.environ["TRITON_INTERPRET"] = "1"

def show(value):
    print(value)

@triton.jit
def kernel(x_ptr):
    show(tl.load(x_ptr))  # assumed: interpreter-runs-kernels

kernel[(1,)](x)
