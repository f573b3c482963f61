# The batch term of an offset is widened to 64 bits, but the tile's row times the row stride, in
# the same sum, is still 32 bits wide. Model-labelled.

import torch
import triton
import triton.language as tl

# --- the hazard [not run]
@triton.jit
def negate_kernel(src, dst, height, width, src_item, src_line, dst_item, dst_line, TALL: tl.constexpr, WIDE: tl.constexpr):
    item = tl.program_id(2).to(tl.int64)
    ys = tl.program_id(0) * TALL + tl.arange(0, TALL)
    xs = tl.program_id(1) * WIDE + tl.arange(0, WIDE)
    inside = (ys[:, None] < height) & (xs[None, :] < width)
    tile = tl.load(src + item * src_item + ys[:, None] * src_line + xs[None, :], mask=inside)  # note: triton-narrow-offset
    tl.store(dst + item * dst_item + ys[:, None] * dst_line + xs[None, :], -tile, mask=inside)


def negate(images):
    assert images.stride(2) == 1
    count, height, width = images.shape
    result = images.new_empty(count, height, width)
    grid = (triton.cdiv(height, 16), triton.cdiv(width, 32), count)
    negate_kernel[grid](
        images, result, height, width, images.stride(0), images.stride(1), result.stride(0), result.stride(1),
        TALL=16, WIDE=32,
    )
    return result

# --- without it [not run]
@triton.jit
def negate_kernel(src, dst, height, width, src_item, src_line, dst_item, dst_line, TALL: tl.constexpr, WIDE: tl.constexpr):
    item = tl.program_id(2).to(tl.int64)
    ys = tl.program_id(0).to(tl.int64) * TALL + tl.arange(0, TALL)
    xs = tl.program_id(1) * WIDE + tl.arange(0, WIDE)
    inside = (ys[:, None] < height) & (xs[None, :] < width)
    tile = tl.load(src + item * src_item + ys[:, None] * src_line + xs[None, :], mask=inside)
    tl.store(dst + item * dst_item + ys[:, None] * dst_line + xs[None, :], -tile, mask=inside)


def negate(images):
    assert images.stride(2) == 1
    count, height, width = images.shape
    result = images.new_empty(count, height, width)
    grid = (triton.cdiv(height, 16), triton.cdiv(width, 32), count)
    negate_kernel[grid](
        images, result, height, width, images.stride(0), images.stride(1), result.stride(0), result.stride(1),
        TALL=16, WIDE=32,
    )
    return result
