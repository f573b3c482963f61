import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- the id as the value
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, tl.program_id(0))  # warning: triton-write-race

kernel[(4,)](x, 1000, B=32)

# --- an increment
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, tl.load(x_ptr) + 1)  # warning: triton-write-race

kernel[(4,)](x, 1000, B=32)

# --- one axis of two
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.program_id(0), tl.program_id(1))  # warning: triton-write-race

kernel[(4, 2)](x, 1000, B=32)

# --- one value
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, n)

kernel[(4,)](x, 1000, B=32)

# --- one program
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    if tl.program_id(0) == 0:
        tl.store(x_ptr, tl.load(x_ptr) + 1)

kernel[(4,)](x, 1000, B=32)

# --- an early return
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    if tl.program_id(0) > 0:
        return
    tl.store(x_ptr, tl.load(x_ptr) + 1)

kernel[(4,)](x, 1000, B=32)

# --- an axis of extent 1
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.program_id(0), tl.program_id(1))

kernel[(4, 1)](x, 1000, B=32)
