# The tile's start is added to the pointer, and the mask holds only the tile's own lanes, times
# the stride, against the whole count times the stride. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.autotune(configs=[triton.Config({"BUNCH": n}) for n in (1, 4)], key=["CHANNELS"], restore_value=["frames"])
@triton.jit
def invert_kernel(frames, frame_step, channel_step, CHANNELS: tl.constexpr, DEPTH: tl.constexpr, BUNCH: tl.constexpr):
    lead = tl.program_id(1) * BUNCH
    frames += tl.program_id(0).to(tl.int64) * frame_step + lead * channel_step
    rows = tl.arange(0, BUNCH)[:, None] * channel_step
    real = rows < CHANNELS * channel_step
    at = frames + rows + tl.arange(0, DEPTH)[None, :]
    tl.store(at, 1.0 - tl.load(at, mask=real), mask=real)  # warning: triton-out-of-bounds


def invert_(frames):
    count, channels, depth = frames.shape
    assert frames.stride(2) == 1
    grid = lambda options: (count, triton.cdiv(channels, options["BUNCH"]))
    invert_kernel[grid](frames, frames.stride(0), frames.stride(1), channels, depth)

# --- repaired [not run]
@triton.autotune(configs=[triton.Config({"BUNCH": n}) for n in (1, 4)], key=["CHANNELS"], restore_value=["frames"])
@triton.jit
def invert_kernel(frames, frame_step, channel_step, CHANNELS: tl.constexpr, DEPTH: tl.constexpr, BUNCH: tl.constexpr):
    lead = tl.program_id(1) * BUNCH
    frames += tl.program_id(0).to(tl.int64) * frame_step + lead * channel_step
    rows = tl.arange(0, BUNCH)[:, None] * channel_step
    real = lead + tl.arange(0, BUNCH)[:, None] < CHANNELS
    at = frames + rows + tl.arange(0, DEPTH)[None, :]
    tl.store(at, 1.0 - tl.load(at, mask=real), mask=real)


def invert_(frames):
    count, channels, depth = frames.shape
    assert frames.stride(2) == 1
    grid = lambda options: (count, triton.cdiv(channels, options["BUNCH"]))
    invert_kernel[grid](frames, frames.stride(0), frames.stride(1), channels, depth)
