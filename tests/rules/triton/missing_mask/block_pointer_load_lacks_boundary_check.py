# A block pointer is loaded with no `boundary_check`, although the store of the same rows, with
# the same shape and offsets, checks that axis. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def double_rows_kernel(src, dst, edges, WIDTH: tl.constexpr, TALL: tl.constexpr):
    begin = tl.load(edges + tl.program_id(1)).to(tl.int64)
    rows = (tl.load(edges + tl.program_id(1) + 1) - begin).to(tl.int32)
    top = tl.program_id(0) * TALL
    if top >= rows:
        return
    source = tl.make_block_ptr(src + begin * WIDTH, (rows, WIDTH), (WIDTH, 1), (top, 0), (TALL, WIDTH), (1, 0))
    target = tl.make_block_ptr(dst + begin * WIDTH, (rows, WIDTH), (WIDTH, 1), (top, 0), (TALL, WIDTH), (1, 0))
    tile = tl.load(source)  # warning: triton-missing-mask
    tl.store(target, tile + tile, boundary_check=(0,))


def double_rows(packed, edges, longest):
    doubled = torch.empty_like(packed)
    grid = (triton.cdiv(longest, 16), len(edges) - 1)
    double_rows_kernel[grid](packed, doubled, edges, WIDTH=packed.shape[1], TALL=16)
    return doubled

# --- repaired [not run]
@triton.jit
def double_rows_kernel(src, dst, edges, WIDTH: tl.constexpr, TALL: tl.constexpr):
    begin = tl.load(edges + tl.program_id(1)).to(tl.int64)
    rows = (tl.load(edges + tl.program_id(1) + 1) - begin).to(tl.int32)
    top = tl.program_id(0) * TALL
    if top >= rows:
        return
    source = tl.make_block_ptr(src + begin * WIDTH, (rows, WIDTH), (WIDTH, 1), (top, 0), (TALL, WIDTH), (1, 0))
    target = tl.make_block_ptr(dst + begin * WIDTH, (rows, WIDTH), (WIDTH, 1), (top, 0), (TALL, WIDTH), (1, 0))
    tile = tl.load(source, boundary_check=(0,))
    tl.store(target, tile + tile, boundary_check=(0,))


def double_rows(packed, edges, longest):
    doubled = torch.empty_like(packed)
    grid = (triton.cdiv(longest, 16), len(edges) - 1)
    double_rows_kernel[grid](packed, doubled, edges, WIDTH=packed.shape[1], TALL=16)
    return doubled
