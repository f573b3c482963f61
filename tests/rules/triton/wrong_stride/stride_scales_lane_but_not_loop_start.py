# The mask treats `start + lane` as one index, but only `lane` is multiplied by the axis's stride.
# Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def strided_total_kernel(series, totals, line_step, cell_step, length, CHUNK: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    series += line * line_step
    lane = tl.arange(0, CHUNK)
    total = tl.zeros((CHUNK,), dtype=tl.float32)
    for start in range(0, length, CHUNK):
        total += tl.load(series + start + lane * cell_step, mask=lane < length - start, other=0.0)  # warning: triton-wrong-stride
    tl.store(totals + line, tl.sum(total, axis=0))


def line_totals(series):
    lines, length = series.shape
    totals = series.new_empty(lines)
    strided_total_kernel[(lines,)](series, totals, series.stride(0), series.stride(1), length, CHUNK=16)
    return totals

# --- repaired [not run]
@triton.jit
def strided_total_kernel(series, totals, line_step, cell_step, length, CHUNK: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    series += line * line_step
    lane = tl.arange(0, CHUNK)
    total = tl.zeros((CHUNK,), dtype=tl.float32)
    for start in range(0, length, CHUNK):
        total += tl.load(series + (start + lane) * cell_step, mask=lane < length - start, other=0.0)
    tl.store(totals + line, tl.sum(total, axis=0))


def line_totals(series):
    lines, length = series.shape
    totals = series.new_empty(lines)
    strided_total_kernel[(lines,)](series, totals, series.stride(0), series.stride(1), length, CHUNK=16)
    return totals
