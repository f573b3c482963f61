import torch
import triton
import triton.language as tl

# --- the stride is annotated as wide
@triton.jit
def kernel(x_ptr, stride: tl.int64):
    tl.store(x_ptr + tl.program_id(0) * stride, 0.0)

def clear(x, stride):
    kernel[(len(x),)](x, stride)

# --- the sizes are known and small
@triton.jit
def kernel(x_ptr, stride):
    tl.store(x_ptr + tl.program_id(0) * stride, 0.0)

kernel[(8,)](torch.ones(8, 32, device="cuda"), 32)

# --- a kernel is reported once
@triton.jit
def kernel(x_ptr, y_ptr, stride):
    row = tl.program_id(0)
    v = tl.load(x_ptr + row * stride)  # note: triton-narrow-offset: `x.shape[0] * stride` passes 2^31
    tl.store(y_ptr + row * stride, v)

def copy(x, y):
    kernel[(len(x),)](x, y, x.stride(0))
