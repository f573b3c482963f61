# The product of a caller's batch and head counts is the grid's second extent, which CUDA limits
# to 65535, while the first axis holds a small tile count. Model-labelled.

import torch
import triton
import triton.language as tl

# --- the hazard [not run]
@triton.jit
def shift_kernel(state, width, CHUNK: tl.constexpr):
    piece, line = tl.program_id(0), tl.program_id(1).to(tl.int64)
    xs = piece * CHUNK + tl.arange(0, CHUNK)
    at = state + line * width + xs
    tl.store(at, tl.load(at, mask=xs < width) + 1.0, mask=xs < width)


def shift_(state):
    assert state.is_contiguous()
    batch, heads, width = state.shape
    grid = (triton.cdiv(width, 64), batch * heads)
    shift_kernel[grid](state, width, CHUNK=64)  # note: triton-grid-limit

# --- without it [not run]
@triton.jit
def shift_kernel(state, width, CHUNK: tl.constexpr):
    piece, line = tl.program_id(1), tl.program_id(0).to(tl.int64)
    xs = piece * CHUNK + tl.arange(0, CHUNK)
    at = state + line * width + xs
    tl.store(at, tl.load(at, mask=xs < width) + 1.0, mask=xs < width)


def shift_(state):
    assert state.is_contiguous()
    batch, heads, width = state.shape
    grid = (batch * heads, triton.cdiv(width, 64))
    shift_kernel[grid](state, width, CHUNK=64)
