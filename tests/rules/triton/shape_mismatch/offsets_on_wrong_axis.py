# In the branch for the leftover features, the feature offsets lie on the head axis, so 16 heads
# meet 32 features.
# Ran on triton 3.6.0.
# With the fault: CompilationError: ValueError('Cannot make_shape_compatible: incompatible
# dimensions at index 0: 16 and 32')
# See https://github.com/ByteDance-Seed/Triton-distributed/issues/200

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def scale_heads_kernel(
    q_ptr, out_ptr, n_heads, dim, scale,
    BLOCK_H: tl.constexpr, BLOCK_MAIN: tl.constexpr, BLOCK_REST: tl.constexpr,
):
    heads = tl.program_id(0) * BLOCK_H + tl.arange(0, BLOCK_H)
    head_ok = heads[:, None] < n_heads
    main = tl.arange(0, BLOCK_MAIN)
    main_offs = heads[:, None] * dim + main[None, :]
    main_mask = head_ok & (main[None, :] < dim)
    tl.store(out_ptr + main_offs, tl.load(q_ptr + main_offs, mask=main_mask) * scale, mask=main_mask)
    if BLOCK_REST > 0:
        rest = BLOCK_MAIN + tl.arange(0, BLOCK_REST)
        rest_offs = heads[:, None] * dim + rest[:, None]  # error: triton-shape-mismatch
        rest_mask = head_ok & (rest[None, :] < dim)
        tl.store(out_ptr + rest_offs, tl.load(q_ptr + rest_offs, mask=rest_mask) * scale, mask=rest_mask)


def scale_heads(q, scale):
    n_heads, dim = q.shape
    assert dim in (64, 96)
    out = torch.empty_like(q)
    scale_heads_kernel[(triton.cdiv(n_heads, 16),)](
        q, out, n_heads, dim, scale, BLOCK_H=16, BLOCK_MAIN=64, BLOCK_REST=dim - 64
    )
    return out


if __name__ == "__main__":
    for dim in (64, 96):
        q = torch.randn(20, dim, device=DEVICE)
        torch.testing.assert_close(scale_heads(q, 0.5), q * 0.5)


# --- repaired
@triton.jit
def scale_heads_kernel(
    q_ptr, out_ptr, n_heads, dim, scale,
    BLOCK_H: tl.constexpr, BLOCK_MAIN: tl.constexpr, BLOCK_REST: tl.constexpr,
):
    heads = tl.program_id(0) * BLOCK_H + tl.arange(0, BLOCK_H)
    head_ok = heads[:, None] < n_heads
    main = tl.arange(0, BLOCK_MAIN)
    main_offs = heads[:, None] * dim + main[None, :]
    main_mask = head_ok & (main[None, :] < dim)
    tl.store(out_ptr + main_offs, tl.load(q_ptr + main_offs, mask=main_mask) * scale, mask=main_mask)
    if BLOCK_REST > 0:
        rest = BLOCK_MAIN + tl.arange(0, BLOCK_REST)
        rest_offs = heads[:, None] * dim + rest[None, :]
        rest_mask = head_ok & (rest[None, :] < dim)
        tl.store(out_ptr + rest_offs, tl.load(q_ptr + rest_offs, mask=rest_mask) * scale, mask=rest_mask)


def scale_heads(q, scale):
    n_heads, dim = q.shape
    assert dim in (64, 96)
    out = torch.empty_like(q)
    scale_heads_kernel[(triton.cdiv(n_heads, 16),)](
        q, out, n_heads, dim, scale, BLOCK_H=16, BLOCK_MAIN=64, BLOCK_REST=dim - 64
    )
    return out


if __name__ == "__main__":
    for dim in (64, 96):
        q = torch.randn(20, dim, device=DEVICE)
        torch.testing.assert_close(scale_heads(q, 0.5), q * 0.5)
