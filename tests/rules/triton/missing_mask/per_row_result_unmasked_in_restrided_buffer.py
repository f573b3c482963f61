# The tile is masked by the row count, but the per-row result is stored with no mask into a buffer
# made by `as_strided`. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.autotune(configs=[triton.Config({"TALL": tall}) for tall in (4, 16)], key=["width"])
@triton.jit
def group_peak_kernel(data, peaks, peak_down, peak_across, height, width, GROUP: tl.constexpr, TALL: tl.constexpr):
    ys = tl.program_id(0).to(tl.int64) * TALL + tl.arange(0, TALL)
    group = tl.program_id(1)
    xs = group * GROUP + tl.arange(0, GROUP)
    inside = (ys[:, None] < height) & (xs[None, :] < width)
    tile = tl.load(data + ys[:, None] * width + xs[None, :], mask=inside, other=0.0)
    peak = tl.max(tl.abs(tile), axis=1)
    tl.store(peaks + ys * peak_down + group * peak_across, peak)  # warning: triton-missing-mask


def group_peaks(data, group=32):
    height, width = data.shape
    assert data.is_contiguous() and width % group == 0
    groups = width // group
    peaks = data.new_empty(height, groups).as_strided((height, groups), (1, height))
    grid = lambda options: (triton.cdiv(height, options["TALL"]), groups)
    group_peak_kernel[grid](data, peaks, peaks.stride(0), peaks.stride(1), height, width, GROUP=group)
    return peaks

# --- repaired [not run]
@triton.autotune(configs=[triton.Config({"TALL": tall}) for tall in (4, 16)], key=["width"])
@triton.jit
def group_peak_kernel(data, peaks, peak_down, peak_across, height, width, GROUP: tl.constexpr, TALL: tl.constexpr):
    ys = tl.program_id(0).to(tl.int64) * TALL + tl.arange(0, TALL)
    group = tl.program_id(1)
    xs = group * GROUP + tl.arange(0, GROUP)
    inside = (ys[:, None] < height) & (xs[None, :] < width)
    tile = tl.load(data + ys[:, None] * width + xs[None, :], mask=inside, other=0.0)
    peak = tl.max(tl.abs(tile), axis=1)
    tl.store(peaks + ys * peak_down + group * peak_across, peak, mask=ys < height)


def group_peaks(data, group=32):
    height, width = data.shape
    assert data.is_contiguous() and width % group == 0
    groups = width // group
    peaks = data.new_empty(height, groups).as_strided((height, groups), (1, height))
    grid = lambda options: (triton.cdiv(height, options["TALL"]), groups)
    group_peak_kernel[grid](data, peaks, peaks.stride(0), peaks.stride(1), height, width, GROUP=group)
    return peaks
