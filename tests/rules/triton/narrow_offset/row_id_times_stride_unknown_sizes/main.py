# A 32-bit program id is multiplied by the row stride of a caller's matrix, which wraps once the
# matrix has 2^31 elements; no size is in sight. Model-labelled.

import torch
import triton
import triton.language as tl

# --- the hazard [not run]
@triton.jit
def row_peak_kernel(table, peaks, pitch, width, LANES: tl.constexpr):
    line = tl.program_id(0)
    lane = tl.arange(0, LANES)
    table += line * pitch  # note: triton-narrow-offset
    cells = tl.load(table + lane, mask=lane < width, other=0)
    tl.store(peaks + line, tl.max(tl.abs(cells), axis=0))


def row_peaks(table):
    assert table.stride(1) == 1
    lines, width = table.shape
    peaks = table.new_empty(lines)
    row_peak_kernel[(lines,)](table, peaks, table.stride(0), width, LANES=triton.next_power_of_2(width))
    return peaks

# --- without it [not run]
@triton.jit
def row_peak_kernel(table, peaks, pitch, width, LANES: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    lane = tl.arange(0, LANES)
    table += line * pitch
    cells = tl.load(table + lane, mask=lane < width, other=0)
    tl.store(peaks + line, tl.max(tl.abs(cells), axis=0))


def row_peaks(table):
    assert table.stride(1) == 1
    lines, width = table.shape
    peaks = table.new_empty(lines)
    row_peak_kernel[(lines,)](table, peaks, table.stride(0), width, LANES=triton.next_power_of_2(width))
    return peaks
