# The launch runs on the input's GPU, but one output is allocated on plain "cuda", which is
# another GPU where the input is not on the current one. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def energy_kernel(samples, energies, width, LANES: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    lane = tl.arange(0, LANES)
    values = tl.load(samples + line * width + lane, mask=lane < width, other=0.0).to(tl.float32)
    tl.store(energies + line, tl.sum(values * values, axis=0))


def energies_of(samples):
    samples = samples.contiguous()
    lines, width = samples.shape
    energies = torch.empty(lines, dtype=torch.float32, device="cuda")  # warning: triton-wrong-device
    with torch.cuda.device(samples.device):
        energy_kernel[(lines,)](samples, energies, width, LANES=triton.next_power_of_2(width))
    return energies

# --- repaired [not run]
@triton.jit
def energy_kernel(samples, energies, width, LANES: tl.constexpr):
    line = tl.program_id(0).to(tl.int64)
    lane = tl.arange(0, LANES)
    values = tl.load(samples + line * width + lane, mask=lane < width, other=0.0).to(tl.float32)
    tl.store(energies + line, tl.sum(values * values, axis=0))


def energies_of(samples):
    samples = samples.contiguous()
    lines, width = samples.shape
    energies = torch.empty(lines, dtype=torch.float32, device=samples.device)
    with torch.cuda.device(samples.device):
        energy_kernel[(lines,)](samples, energies, width, LANES=triton.next_power_of_2(width))
    return energies
