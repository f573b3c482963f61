import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, row_stride, column_stride):
    tl.store(x_ptr + tl.program_id(0) * row_stride + tl.program_id(1) * column_stride, 0.0)  # warning: triton-wrong-stride: two strides of `x_ptr` are swapped

def clear(x):
    rows, columns = x.shape
    kernel[(rows, columns)](x, x.stride(1), x.stride(0))

@triton.jit
def one_row(x_ptr, stride):
    tl.store(x_ptr + tl.program_id(0) * stride, 0.0)

def clear_first_row(x):
    if x.stride(-1) != 1:
        one_row[(x.shape[-1],)](x, x.stride(1))
