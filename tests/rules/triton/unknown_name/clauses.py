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
        w = tl.tanh(v)

kernel[(1,)](x, 1000, B=32)

# --- an arm under a flag that the launch leaves open [not run]
@triton.jit
def kernel(x_ptr, IS_OLD: tl.constexpr):
    v = tl.load(x_ptr + tl.arange(0, 32))
    if IS_OLD:
        w = tl.tanh(v)  # assumed: code-for-another-release

def run(is_old):
    kernel[(1,)](x, IS_OLD=is_old)

# --- among the arguments on the way to a launch [not run]
@triton.jit
def kernel(x_ptr, n):
    tl.store(x_ptr, n)

def launch(x, n):
    kernel[(1,)](x, count)  # error: triton-unknown-name

def backward(kv):
    print(_("starting"))
    launch(qkv[0], 1)  # error: triton-unknown-name
