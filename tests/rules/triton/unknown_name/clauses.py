import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- in math
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = tl.math.tanh(v)  # error: triton-unknown-name

kernel[(1,)](x, 1000, B=32)

# --- libdevice
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = tl.libdevice.tanh(v)  # error: triton-unknown-name

kernel[(1,)](x, 1000, B=32)

# --- from PyTorch
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = tl.mean(v)  # error: triton-unknown-name

kernel[(1,)](x, 1000, B=32)

# --- a dead arm
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    if B > 64:
        w = tl.tanh(v)  # assumed: code-for-another-release

kernel[(1,)](x, 1000, B=32)
