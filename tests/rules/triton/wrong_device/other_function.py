import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr):
    tl.store(y_ptr + tl.program_id(0), tl.load(x_ptr + tl.program_id(0)))

def copy(x):
    y = torch.empty(len(x))  # warning: triton-wrong-device
    kernel[(len(x),)](x, y)
    return y

def zeros_beside(x):
    y = torch.zeros(len(x), device=x.device)
    return y
