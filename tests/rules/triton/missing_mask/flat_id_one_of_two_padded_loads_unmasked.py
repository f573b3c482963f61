# Two inputs are walked with the same padded lanes and the same row length, but only one load is
# masked; the tile number is split from a flat program id by `//` and `%`. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def leaky_sum_kernel(drive, leak, levels, steps, WIDTH: tl.constexpr, PADDED: tl.constexpr):
    job = tl.program_id(0).to(tl.int64)
    pieces = tl.cdiv(WIDTH, PADDED)
    unit = job // pieces
    lane = job % pieces * PADDED + tl.arange(0, PADDED)
    real = lane < WIDTH
    next_drive = drive + unit * steps * WIDTH + lane
    next_leak = leak + unit * steps * WIDTH + lane
    level = tl.zeros((PADDED,), dtype=tl.float32)
    for _ in range(steps):
        push = tl.load(next_drive, mask=real, other=0.0)
        keep = tl.load(next_leak)  # warning: triton-missing-mask
        level = level * keep + push
        next_drive += WIDTH
        next_leak += WIDTH
    tl.store(levels + unit * WIDTH + lane, level, mask=real)


def leaky_sum(drive, leak):
    units, steps, width = drive.shape
    levels = drive.new_empty(units, width)
    leaky_sum_kernel[(units,)](drive, leak, levels, steps, WIDTH=width, PADDED=triton.next_power_of_2(width))
    return levels

# --- repaired [not run]
@triton.jit
def leaky_sum_kernel(drive, leak, levels, steps, WIDTH: tl.constexpr, PADDED: tl.constexpr):
    job = tl.program_id(0).to(tl.int64)
    pieces = tl.cdiv(WIDTH, PADDED)
    unit = job // pieces
    lane = job % pieces * PADDED + tl.arange(0, PADDED)
    real = lane < WIDTH
    next_drive = drive + unit * steps * WIDTH + lane
    next_leak = leak + unit * steps * WIDTH + lane
    level = tl.zeros((PADDED,), dtype=tl.float32)
    for _ in range(steps):
        push = tl.load(next_drive, mask=real, other=0.0)
        keep = tl.load(next_leak, mask=real, other=0.0)
        level = level * keep + push
        next_drive += WIDTH
        next_leak += WIDTH
    tl.store(levels + unit * WIDTH + lane, level, mask=real)


def leaky_sum(drive, leak):
    units, steps, width = drive.shape
    levels = drive.new_empty(units, width)
    leaky_sum_kernel[(units,)](drive, leak, levels, steps, WIDTH=width, PADDED=triton.next_power_of_2(width))
    return levels
