# A low-rank update of rank 8 gives `tl.dot` an inner dimension under the 16 that NVIDIA targets
# need.
# Ran on triton 3.6.0.
# With the fault: AssertionError: Input shapes should have M >= 1, N >= 1 and K >= 16 (the
# interpreter accepts it)
# See https://github.com/triton-lang/triton/issues/4197

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def low_rank_kernel(u_ptr, v_ptr, out_ptr, M, N, rank, TILE: tl.constexpr, BR: tl.constexpr):
    rm = tl.program_id(0) * TILE + tl.arange(0, TILE)
    rn = tl.program_id(1) * TILE + tl.arange(0, TILE)
    r = tl.arange(0, BR)
    u = tl.load(u_ptr + rm[:, None] * rank + r[None, :], mask=(rm[:, None] < M) & (r[None, :] < rank), other=0.0)
    v = tl.load(v_ptr + r[:, None] * N + rn[None, :], mask=(r[:, None] < rank) & (rn[None, :] < N), other=0.0)
    delta = tl.dot(u, v, input_precision="ieee")  # note: triton-dot
    tl.store(out_ptr + rm[:, None] * N + rn[None, :], delta, mask=(rm[:, None] < M) & (rn[None, :] < N))


def low_rank_update(u, v):
    (M, rank), N = u.shape, v.shape[1]
    out = u.new_empty(M, N)
    BR = triton.next_power_of_2(rank)
    low_rank_kernel[(triton.cdiv(M, 16), triton.cdiv(N, 16))](u, v, out, M, N, rank, TILE=16, BR=BR)
    return out


if __name__ == "__main__":
    u = torch.rand(20, 8, device=DEVICE)
    v = torch.rand(8, 30, device=DEVICE)
    torch.testing.assert_close(low_rank_update(u, v), u @ v)


# --- repaired
@triton.jit
def low_rank_kernel(u_ptr, v_ptr, out_ptr, M, N, rank, TILE: tl.constexpr, BR: tl.constexpr):
    rm = tl.program_id(0) * TILE + tl.arange(0, TILE)
    rn = tl.program_id(1) * TILE + tl.arange(0, TILE)
    r = tl.arange(0, BR)
    u = tl.load(u_ptr + rm[:, None] * rank + r[None, :], mask=(rm[:, None] < M) & (r[None, :] < rank), other=0.0)
    v = tl.load(v_ptr + r[:, None] * N + rn[None, :], mask=(r[:, None] < rank) & (rn[None, :] < N), other=0.0)
    delta = tl.dot(u, v, input_precision="ieee")
    tl.store(out_ptr + rm[:, None] * N + rn[None, :], delta, mask=(rm[:, None] < M) & (rn[None, :] < N))


def low_rank_update(u, v):
    (M, rank), N = u.shape, v.shape[1]
    out = u.new_empty(M, N)
    BR = max(16, triton.next_power_of_2(rank))
    low_rank_kernel[(triton.cdiv(M, 16), triton.cdiv(N, 16))](u, v, out, M, N, rank, TILE=16, BR=BR)
    return out


if __name__ == "__main__":
    u = torch.rand(20, 8, device=DEVICE)
    v = torch.rand(8, 30, device=DEVICE)
    torch.testing.assert_close(low_rank_update(u, v), u @ v)
