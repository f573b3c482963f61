# The strides of one argument also index a second tensor, and nothing in the host code makes their
# layouts equal. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def gate_kernel(signal, gate, result, signal_pitch, width, LANES: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    lane = tl.arange(0, LANES)
    real = lane < width
    level = tl.load(signal + line * signal_pitch + lane, mask=real)
    opening = tl.load(gate + line * signal_pitch + lane, mask=real)  # warning: triton-wrong-stride
    tl.store(result + line * width + lane, level * opening, mask=real)


def gated(signal, control):
    assert signal.stride(1) == 1
    lines, width = signal.shape
    gate = torch.sigmoid(control).contiguous()
    result = signal.new_empty(lines, width)
    gate_kernel[(lines,)](signal, gate, result, signal.stride(0), width, LANES=triton.next_power_of_2(width))
    return result

# --- repaired [not run]
@triton.jit
def gate_kernel(signal, gate, result, signal_pitch, width, LANES: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    lane = tl.arange(0, LANES)
    real = lane < width
    level = tl.load(signal + line * signal_pitch + lane, mask=real)
    opening = tl.load(gate + line * width + lane, mask=real)
    tl.store(result + line * width + lane, level * opening, mask=real)


def gated(signal, control):
    assert signal.stride(1) == 1
    lines, width = signal.shape
    gate = torch.sigmoid(control).contiguous()
    result = signal.new_empty(lines, width)
    gate_kernel[(lines,)](signal, gate, result, signal.stride(0), width, LANES=triton.next_power_of_2(width))
    return result
