# `.to` is called on a plain integer argument that is a caller's extent; where that extent is 1,
# Triton passes a Python constant and the kernel does not compile. Model-labelled.

import torch
import triton
import triton.language as tl

# --- the hazard [not run]
@triton.jit
def average_kernel(samples, averages, pitch, count, LANES: tl.constexpr):
    series = tl.program_id(0).to(tl.int64)
    lane = tl.arange(0, LANES)
    values = tl.load(samples + series * pitch + lane, mask=lane < count, other=0.0)
    divisor = count.to(tl.float32)  # note: triton-argument-may-be-one
    tl.store(averages + series, tl.sum(values, axis=0) / divisor)


def averages_of(samples):
    samples = samples.contiguous()
    series, count = samples.shape
    averages = samples.new_empty(series)
    average_kernel[(series,)](samples, averages, samples.stride(0), count, LANES=triton.next_power_of_2(count))
    return averages

# --- without it [not run]
@triton.jit
def average_kernel(samples, averages, pitch, count, LANES: tl.constexpr):
    series = tl.program_id(0).to(tl.int64)
    lane = tl.arange(0, LANES)
    values = tl.load(samples + series * pitch + lane, mask=lane < count, other=0.0)
    divisor = tl.cast(count, tl.float32)
    tl.store(averages + series, tl.sum(values, axis=0) / divisor)


def averages_of(samples):
    samples = samples.contiguous()
    series, count = samples.shape
    averages = samples.new_empty(series)
    average_kernel[(series,)](samples, averages, samples.stride(0), count, LANES=triton.next_power_of_2(count))
    return averages
