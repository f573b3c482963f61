# In a packed batch the loads stop at the segment's own length but the store stops only at the end
# of all segments, so padding lanes overwrite the next segment. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def stamp_kernel(values, edges, stamped, grand_total, CHUNK: tl.constexpr):
    segment = tl.program_id(1)
    begin = tl.load(edges + segment)
    length = tl.load(edges + segment + 1) - begin
    if tl.program_id(0) * CHUNK >= length:
        return
    place = tl.program_id(0) * CHUNK + tl.arange(0, CHUNK)
    value = tl.load(values + begin + place, mask=place < length, other=0.0)
    tl.store(stamped + begin + place, value + segment, mask=begin + place < grand_total)  # warning: triton-missing-mask


def add_segment_numbers(values, edges, longest):
    stamped = torch.empty_like(values)
    stamp_kernel[(triton.cdiv(longest, 16), len(edges) - 1)](values, edges, stamped, len(values), CHUNK=16)
    return stamped

# --- repaired [not run]
@triton.jit
def stamp_kernel(values, edges, stamped, grand_total, CHUNK: tl.constexpr):
    segment = tl.program_id(1)
    begin = tl.load(edges + segment)
    length = tl.load(edges + segment + 1) - begin
    if tl.program_id(0) * CHUNK >= length:
        return
    place = tl.program_id(0) * CHUNK + tl.arange(0, CHUNK)
    value = tl.load(values + begin + place, mask=place < length, other=0.0)
    tl.store(stamped + begin + place, value + segment, mask=place < length)


def add_segment_numbers(values, edges, longest):
    stamped = torch.empty_like(values)
    stamp_kernel[(triton.cdiv(longest, 16), len(edges) - 1)](values, edges, stamped, len(values), CHUNK=16)
    return stamped
