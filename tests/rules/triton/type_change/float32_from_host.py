# Model-labelled.
import torch
import triton
import triton.language as tl

@triton.jit
def add_halves(x_ptr, n, scale, scales, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    first = tl.load(x_ptr + i, mask=i < n).to(tl.float32)
    second = tl.load(x_ptr + n + i, mask=i < n)
    if scales:
        second = second.to(tl.float32) * scale
    tl.store(x_ptr + i, first + second, mask=i < n)

def asserted(x, like, scale):
    assert x.dtype == like.dtype == torch.float32
    n = x.numel() // 2
    add_halves[(triton.cdiv(n, 128),)](x, n, scale, scale != 1, 128)

def converted(x, scale):
    x = x.float()
    n = x.numel() // 2
    add_halves[(triton.cdiv(n, 128),)](x, n, scale, scale != 1, 128)
