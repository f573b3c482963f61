# A block is cast down to the input's dtype and summed in it, and only then added to a float32
# total, so the wide accumulator does not protect the sum. Model-labelled.

import torch
import triton
import triton.language as tl

# --- the hazard [not run]
NARROW = {torch.float16: tl.float16, torch.bfloat16: tl.bfloat16, torch.float32: tl.float32}


@triton.jit
def column_total_kernel(data, totals, height, width, KIND: tl.constexpr, TALL: tl.constexpr, WIDE: tl.constexpr):
    xs = tl.arange(0, WIDE)
    total = tl.zeros((WIDE,), dtype=tl.float32)
    for top in range(0, height, TALL):
        ys = top + tl.arange(0, TALL)
        inside = (ys[:, None] < height) & (xs[None, :] < width)
        tile = tl.load(data + ys[:, None].to(tl.int64) * width + xs[None, :], mask=inside, other=0.0)
        rounded = (tile.to(tl.float32) * 3.0).to(KIND)
        total += tl.sum(rounded, axis=0)  # note: triton-narrow-sum
    tl.store(totals + xs, total, mask=xs < width)


def tripled_column_totals(data):
    data = data.contiguous()
    height, width = data.shape
    totals = data.new_empty(width, dtype=torch.float32)
    column_total_kernel[(1,)](data, totals, height, width, NARROW[data.dtype], TALL=64, WIDE=triton.next_power_of_2(width))
    return totals

# --- without it [not run]
NARROW = {torch.float16: tl.float16, torch.bfloat16: tl.bfloat16, torch.float32: tl.float32}


@triton.jit
def column_total_kernel(data, totals, height, width, KIND: tl.constexpr, TALL: tl.constexpr, WIDE: tl.constexpr):
    xs = tl.arange(0, WIDE)
    total = tl.zeros((WIDE,), dtype=tl.float32)
    for top in range(0, height, TALL):
        ys = top + tl.arange(0, TALL)
        inside = (ys[:, None] < height) & (xs[None, :] < width)
        tile = tl.load(data + ys[:, None].to(tl.int64) * width + xs[None, :], mask=inside, other=0.0)
        rounded = (tile.to(tl.float32) * 3.0).to(KIND)
        total += tl.sum(rounded.to(tl.float32), axis=0)
    tl.store(totals + xs, total, mask=xs < width)


def tripled_column_totals(data):
    data = data.contiguous()
    height, width = data.shape
    totals = data.new_empty(width, dtype=torch.float32)
    column_total_kernel[(1,)](data, totals, height, width, NARROW[data.dtype], TALL=64, WIDE=triton.next_power_of_2(width))
    return totals
