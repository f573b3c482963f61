# Model-labelled.
import torch
import triton
import triton.language as tl

@triton.jit
def exponential(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, tl.exp(x), mask=i < n)  # error: triton-math-dtype

def run(x, like):
    assert x.dtype == like.dtype
    if like.dtype != torch.float16:
        raise TypeError(like.dtype)
    exponential[(triton.cdiv(x.numel(), 128),)](x, x.numel(), 128)
