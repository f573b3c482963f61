import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- a number
LIMIT = 4

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, LIMIT)  # error: triton-global

kernel[(1,)](x, 1000, B=32)

# --- an annotation alone [triton==3.6.0]
LIMIT: tl.constexpr = 4

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, LIMIT)  # error: triton-global

kernel[(1,)](x, 1000, B=32)

# --- an annotation in an old release [triton==3.2.0]
LIMIT: tl.constexpr = 4

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, LIMIT)

kernel[(1,)](x, 1000, B=32)

# --- a constexpr
LIMIT = tl.constexpr(4)

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, LIMIT)

kernel[(1,)](x, 1000, B=32)

# --- a default
LIMIT = 4

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr, C: tl.constexpr = LIMIT):
    tl.store(x_ptr, C)

kernel[(1,)](x, 1000, B=32)

# --- a local of that name
LIMIT = 4

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    LIMIT = 3
    tl.store(x_ptr, LIMIT)

kernel[(1,)](x, 1000, B=32)

# --- a dtype and a module
import math

KIND = tl.float32

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, (n * math.pi).to(KIND))

kernel[(1,)](x, 1000, B=32)

# --- an allowance [not run]
import os

os.environ["TRITON_ALLOW_NON_CONSTEXPR_GLOBALS"] = "1"
LIMIT = 4

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, LIMIT)

kernel[(1,)](x, 1000, B=32)
