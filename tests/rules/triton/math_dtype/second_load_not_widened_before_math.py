# One load from a pointer is widened to float32 before `tl.exp`, which shows that 16-bit data is
# expected, but a second load from it is not. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def share_kernel(scores, picks, shares, pitch, width, LANES: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    scores += line * pitch
    lane = tl.arange(0, LANES)
    every = tl.load(scores + lane, mask=lane < width, other=float("-inf")).to(tl.float32)
    top = tl.max(every, axis=0)
    whole = tl.sum(tl.exp(every - top), axis=0)
    picked = tl.load(scores + tl.load(picks + line))
    part = tl.exp(picked * 0.5)  # warning: triton-math-dtype
    tl.store(shares + line, part / whole)


def shares_of(scores, picks):
    lines, width = scores.shape
    shares = scores.new_empty(lines, dtype=torch.float32)
    share_kernel[(lines,)](scores, picks, shares, scores.stride(0), width, LANES=triton.next_power_of_2(width))
    return shares

# --- repaired [not run]
@triton.jit
def share_kernel(scores, picks, shares, pitch, width, LANES: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    scores += line * pitch
    lane = tl.arange(0, LANES)
    every = tl.load(scores + lane, mask=lane < width, other=float("-inf")).to(tl.float32)
    top = tl.max(every, axis=0)
    whole = tl.sum(tl.exp(every - top), axis=0)
    picked = tl.load(scores + tl.load(picks + line)).to(tl.float32)
    part = tl.exp(picked * 0.5)
    tl.store(shares + line, part / whole)


def shares_of(scores, picks):
    lines, width = scores.shape
    shares = scores.new_empty(lines, dtype=torch.float32)
    share_kernel[(lines,)](scores, picks, shares, scores.stride(0), width, LANES=triton.next_power_of_2(width))
    return shares
