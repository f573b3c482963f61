# A backward pass hands the kernel only the outer stride of the incoming gradient, whose last
# stride autograd does not promise to be 1 (after `.sum()` it is 0). Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def triple_kernel(src, dst, src_pitch, width, LANES: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    lane = tl.arange(0, LANES)
    values = tl.load(src + line * src_pitch + lane, mask=lane < width)  # warning: triton-wrong-stride
    tl.store(dst + line * width + lane, 3 * values, mask=lane < width)


def triple(src):
    lines, width = src.shape
    dst = src.new_empty(lines, width)
    triple_kernel[(lines,)](src, dst, src.stride(0), width, LANES=triton.next_power_of_2(width))
    return dst


class Triple(torch.autograd.Function):
    @staticmethod
    def forward(ctx, values):
        return triple(values.contiguous())

    @staticmethod
    def backward(ctx, upstream):
        return triple(upstream)

# --- repaired [not run]
@triton.jit
def triple_kernel(src, dst, src_pitch, width, LANES: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    lane = tl.arange(0, LANES)
    values = tl.load(src + line * src_pitch + lane, mask=lane < width)
    tl.store(dst + line * width + lane, 3 * values, mask=lane < width)


def triple(src):
    lines, width = src.shape
    dst = src.new_empty(lines, width)
    triple_kernel[(lines,)](src, dst, src.stride(0), width, LANES=triton.next_power_of_2(width))
    return dst


class Triple(torch.autograd.Function):
    @staticmethod
    def forward(ctx, values):
        return triple(values.contiguous())

    @staticmethod
    def backward(ctx, upstream):
        return triple(upstream.contiguous())
