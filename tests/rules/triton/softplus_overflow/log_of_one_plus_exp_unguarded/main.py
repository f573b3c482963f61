# `log(1 + exp(x))` of loaded data has no branch for large x, so it gives infinity from about 89
# on, where the true value is x. Model-labelled.

import torch
import triton
import triton.language as tl

# --- the hazard [not run]
@triton.jit
def smooth_ramp_kernel(src, dst, count, CHUNK: tl.constexpr):
    at = tl.program_id(0).to(tl.int64) * CHUNK + tl.arange(0, CHUNK)
    level = tl.load(src + at, mask=at < count, other=0.0).to(tl.float32)
    ramp = tl.log(tl.exp(level) + 1.0)  # note: triton-softplus-overflow
    tl.store(dst + at, ramp, mask=at < count)


def smooth_ramp(values):
    values = values.contiguous()
    result = torch.empty_like(values)
    smooth_ramp_kernel[(triton.cdiv(values.numel(), 128),)](values, result, values.numel(), CHUNK=128)
    return result

# --- without it [not run]
@triton.jit
def smooth_ramp_kernel(src, dst, count, CHUNK: tl.constexpr):
    at = tl.program_id(0).to(tl.int64) * CHUNK + tl.arange(0, CHUNK)
    level = tl.load(src + at, mask=at < count, other=0.0).to(tl.float32)
    ramp = tl.maximum(level, 0.0) + tl.log(tl.exp(-tl.abs(level)) + 1.0)
    tl.store(dst + at, ramp, mask=at < count)


def smooth_ramp(values):
    values = values.contiguous()
    result = torch.empty_like(values)
    smooth_ramp_kernel[(triton.cdiv(values.numel(), 128),)](values, result, values.numel(), CHUNK=128)
    return result
