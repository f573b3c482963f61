import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- a parameter
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, n), 0.0)  # error: triton-missing-constexpr

kernel[(1,)](x, 64, B=32)

# --- a plain assignment
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    half = B // 2
    tl.store(x_ptr, tl.sum(tl.zeros([half], tl.float32)))  # error: triton-missing-constexpr

kernel[(1,)](x, 1000, B=32)

# --- the result of a jitted function [triton==3.6.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, tl.cdiv(B, 2)), 0.0)  # error: triton-missing-constexpr

kernel[(1,)](x, 1000, B=32)

# --- static_range
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    for k in tl.static_range(n):  # error: triton-missing-constexpr
        tl.store(x_ptr + k, 0.0)

kernel[(1,)](x, 1000, B=32)

# --- a later release keeps it one [triton==3.7.0]
@triton.jit
def half(size):
    return size // 2

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, tl.cdiv(B, 2)) + tl.arange(0, half(B)), 0.0)

kernel[(1,)](x, 1000, B=32)

# --- static_assert
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.static_assert(n > 0)  # error: triton-missing-constexpr

kernel[(1,)](x, 1000, B=32)

# --- an annotated assignment
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    half: tl.constexpr = B // 2
    tl.store(x_ptr + tl.arange(0, half), 0.0)

kernel[(1,)](x, 1000, B=32)

# --- a callee needs no annotation
@triton.jit
def lanes(size):
    return tl.arange(0, size)

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + lanes(B), 0.0)

kernel[(1,)](x, 1000, B=32)

# --- an annotation in a string
@triton.jit
def kernel(x_ptr, n, B: "tl.constexpr"):
    tl.store(x_ptr + tl.arange(0, B), n)

kernel[(1,)](x, 1000, B=32)

# --- an argument of 1
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, n), 0.0)

kernel[(1,)](x, 1, B=32)

# --- functions of the host
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, triton.next_power_of_2(B - 1)), 0.0)

kernel[(1,)](x, 1000, B=32)

# --- a quotient that is declared a constexpr [triton==3.7.0]
@triton.jit
def kernel(x_ptr, B: tl.constexpr):
    HALF: tl.constexpr = tl.cdiv(B, 2)
    tl.store(x_ptr + tl.arange(0, HALF), 0.0)

kernel[(1,)](x, B=32)
