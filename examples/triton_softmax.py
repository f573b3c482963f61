"""A softmax over rows, whose store runs on into the next row."""

import torch
import triton
import triton.language as tl


@triton.jit
def softmax_kernel(x_ptr, y_ptr, width, BLOCK: tl.constexpr):
    start = tl.program_id(0) * width
    columns = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + start + columns, mask=columns < width, other=-float("inf"))
    weights = tl.exp(x - tl.max(x))
    tl.store(y_ptr + start + columns, weights / tl.sum(weights))


def softmax(x):
    rows, width = x.shape
    y = torch.empty_like(x)
    softmax_kernel[(rows,)](x.contiguous(), y, width, BLOCK=triton.next_power_of_2(width))
    return y
