import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, BLOCK: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, BLOCK), 2.0)

kernel[(1,)](torch.ones(64, device="cuda"), BLOCK=64)
