import torch
import triton
import triton.language as tl

FILL = 2.0

@triton.jit
def kernel(x_ptr, BLOCK: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, BLOCK), FILL)

kernel[(1,)](torch.ones(64, device="cuda"), BLOCK=64)
