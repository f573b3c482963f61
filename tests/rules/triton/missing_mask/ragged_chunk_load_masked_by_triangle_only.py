# A tile load is masked by its triangle only, while the other accesses of the same rows also stop
# at the sequence's length; the tensor's shape is not in sight. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def band_total_kernel(band, gain, totals, steps, TRACKS: tl.constexpr, SPAN: tl.constexpr):
    clip = (tl.program_id(0) // TRACKS).to(tl.int64)
    track = tl.program_id(0) % TRACKS
    first = clip * steps
    lane = tl.arange(0, SPAN)
    lower = lane[:, None] >= lane[None, :]
    for piece in range(tl.cdiv(steps, SPAN)):
        when = piece * SPAN + lane
        live = when < steps
        at = band + ((first + piece * SPAN + lane[:, None]) * TRACKS + track) * SPAN + lane[None, :]
        taps = tl.load(at, mask=lower, other=0.0)  # warning: triton-missing-mask
        factor = tl.load(gain + (first + when) * TRACKS + track, mask=live, other=0.0)
        tl.store(totals + (first + when) * TRACKS + track, tl.sum(taps, axis=1) * factor, mask=live)


def band_totals(band, gain):
    clips, steps, tracks = gain.shape
    totals = torch.empty_like(gain)
    band_total_kernel[(clips * tracks,)](band, gain, totals, steps, TRACKS=tracks, SPAN=16)
    return totals

# --- repaired [not run]
@triton.jit
def band_total_kernel(band, gain, totals, steps, TRACKS: tl.constexpr, SPAN: tl.constexpr):
    clip = (tl.program_id(0) // TRACKS).to(tl.int64)
    track = tl.program_id(0) % TRACKS
    first = clip * steps
    lane = tl.arange(0, SPAN)
    lower = lane[:, None] >= lane[None, :]
    for piece in range(tl.cdiv(steps, SPAN)):
        when = piece * SPAN + lane
        live = when < steps
        at = band + ((first + piece * SPAN + lane[:, None]) * TRACKS + track) * SPAN + lane[None, :]
        taps = tl.load(at, mask=lower & live[:, None], other=0.0)
        factor = tl.load(gain + (first + when) * TRACKS + track, mask=live, other=0.0)
        tl.store(totals + (first + when) * TRACKS + track, tl.sum(taps, axis=1) * factor, mask=live)


def band_totals(band, gain):
    clips, steps, tracks = gain.shape
    totals = torch.empty_like(gain)
    band_total_kernel[(clips * tracks,)](band, gain, totals, steps, TRACKS=tracks, SPAN=16)
    return totals
