# Model-labelled.
import torch
import triton
import triton.language as tl

@triton.jit
def partial_sums(x_ptr, sums_ptr, n, BLOCK: tl.constexpr):
    start = tl.program_id(0) * BLOCK
    if start >= n:
        return
    i = start + tl.arange(0, BLOCK)
    tl.store(sums_ptr + tl.program_id(0), tl.sum(tl.load(x_ptr + i, mask=i < n, other=0.0)))

def total(x):
    count = triton.cdiv(x.numel(), 1024)
    sums = torch.empty(count, device=x.device)
    partial_sums[(count,)](x, sums, x.numel(), 1024)
    return sums.sum()
