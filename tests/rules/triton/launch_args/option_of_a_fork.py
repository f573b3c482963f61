# Model-labelled.
import torch
import triton
import triton.language as tl

@triton.jit
def double(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + i, 2 * tl.load(x_ptr + i, mask=i < n), mask=i < n)

def run(x):
    n = x.numel()
    double[(triton.cdiv(n, 64),)](x, n, BLOCK=64, isCloseCoreTiling=True)  # assumed: option-of-a-fork
