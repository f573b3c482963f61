# Model-labelled.
import torch
import triton
import triton.language as tl

@triton.jit
def double(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    row = x_ptr + tl.program_id(0) * n
    tl.store(row + i, 2 * tl.load(row + i, mask=i < n), mask=i < n)

def launch(x):
    m, n = x.shape
    double[(m,)](x, n, min(4096, triton.next_power_of_2(n)))
    return x

# --- by the forward pass [not run]
class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        assert x.shape[1] <= 4096
        return launch(x.clone())

    @staticmethod
    def backward(ctx, dy):
        return launch(dy.contiguous().clone())

# --- by a caller that falls back [not run]
def twice(x):
    if x.shape[-1] > 4096:
        return x * 2
    return launch(x.clone())
