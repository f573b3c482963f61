# Launches that differ only in their sizes share one lowering. A fault of the second launch must
# show although the first was clean, and an arm that a size rules out must not.
import torch
import triton
import triton.language as tl

x = torch.ones(4096, device="cuda")

# --- a later size that is no power of two
@triton.jit
def kernel(x_ptr, BLOCK: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, BLOCK), 0.0)  # error: triton-power-of-two: 96

kernel[(1,)](x, BLOCK=64)
kernel[(1,)](x, BLOCK=96)

# --- later sizes that do not broadcast
@triton.jit
def kernel(x_ptr, A: tl.constexpr, B: tl.constexpr):
    i = tl.arange(0, A) + tl.arange(0, B)  # error: triton-shape-mismatch
    tl.store(x_ptr + i, 0.0)

kernel[(1,)](x, A=64, B=64)
kernel[(1,)](x, A=64, B=32)

# --- a later size that changes a type in a loop
@triton.jit
def kernel(x_ptr, n, A: tl.constexpr, B: tl.constexpr):
    total = tl.zeros((A,), tl.float32)
    for _ in range(n):
        total = tl.load(x_ptr + tl.arange(0, B))  # error: triton-type-change
    tl.store(x_ptr, tl.sum(total))

kernel[(1,)](x, 3, A=64, B=64)
kernel[(1,)](x, 3, A=64, B=32)

# --- a later size that overruns
@triton.jit
def kernel(x_ptr, BLOCK: tl.constexpr):
    tl.store(x_ptr + tl.program_id(0) * BLOCK + tl.arange(0, BLOCK), 0.0)  # error: triton-out-of-bounds

kernel[(8,)](x, BLOCK=512)
kernel[(8,)](x, BLOCK=1024)

# --- a later size that selects a faulty arm
@triton.jit
def kernel(x_ptr, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    if BLOCK != 64:
        i += 4096
    tl.store(x_ptr + i, 0.0)  # error: triton-out-of-bounds

kernel[(1,)](x, BLOCK=64)
kernel[(1,)](x, BLOCK=32)

# --- an arm that no size selects
@triton.jit
def kernel(x_ptr, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    if BLOCK != 64 and BLOCK != 32:
        i += 4096
    tl.store(x_ptr + i, 0.0)

kernel[(1,)](x, BLOCK=64)
kernel[(1,)](x, BLOCK=32)

# --- a later dtype that a function refuses
@triton.jit
def kernel(x_ptr, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    tl.store(x_ptr + i, tl.exp(tl.load(x_ptr + i)))  # error: triton-math-dtype

kernel[(1,)](x, BLOCK=64)
kernel[(1,)](x.half(), BLOCK=64)
