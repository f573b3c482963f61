# One of two loads with the same padded lanes has no mask; before them, a program whose loaded
# segment length is 0 returns. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def leaky_sum_kernel(drive, leak, edges, levels, WIDTH: tl.constexpr, PADDED: tl.constexpr):
    unit = tl.program_id(0).to(tl.int64)
    begin = tl.load(edges + unit).to(tl.int64)
    steps = tl.load(edges + unit + 1).to(tl.int64) - begin
    if steps == 0:
        return
    lane = tl.arange(0, PADDED)
    real = lane < WIDTH
    next_drive = drive + begin * WIDTH + lane
    next_leak = leak + begin * WIDTH + lane
    level = tl.zeros((PADDED,), dtype=tl.float32)
    for _ in range(steps):
        push = tl.load(next_drive, mask=real, other=0.0)
        keep = tl.load(next_leak)  # warning: triton-missing-mask
        level = level * keep + push
        next_drive += WIDTH
        next_leak += WIDTH
    tl.store(levels + unit * WIDTH + lane, level, mask=real)


def leaky_sum(drive, leak, edges):
    _, width = drive.shape
    units = len(edges) - 1
    levels = drive.new_zeros(units, width)
    leaky_sum_kernel[(units,)](drive, leak, edges, levels, WIDTH=width, PADDED=triton.next_power_of_2(width))
    return levels

# --- repaired [not run]
@triton.jit
def leaky_sum_kernel(drive, leak, edges, levels, WIDTH: tl.constexpr, PADDED: tl.constexpr):
    unit = tl.program_id(0).to(tl.int64)
    begin = tl.load(edges + unit).to(tl.int64)
    steps = tl.load(edges + unit + 1).to(tl.int64) - begin
    if steps == 0:
        return
    lane = tl.arange(0, PADDED)
    real = lane < WIDTH
    next_drive = drive + begin * WIDTH + lane
    next_leak = leak + begin * WIDTH + lane
    level = tl.zeros((PADDED,), dtype=tl.float32)
    for _ in range(steps):
        push = tl.load(next_drive, mask=real, other=0.0)
        keep = tl.load(next_leak, mask=real, other=0.0)
        level = level * keep + push
        next_drive += WIDTH
        next_leak += WIDTH
    tl.store(levels + unit * WIDTH + lane, level, mask=real)


def leaky_sum(drive, leak, edges):
    _, width = drive.shape
    units = len(edges) - 1
    levels = drive.new_zeros(units, width)
    leaky_sum_kernel[(units,)](drive, leak, edges, levels, WIDTH=width, PADDED=triton.next_power_of_2(width))
    return levels
