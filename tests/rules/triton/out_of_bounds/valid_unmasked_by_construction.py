# No mask is needed: K is asserted to be a multiple of the tile, the rows wrap with `%`, and the
# floor division is exact.
# Ran on triton 3.6.0.

# --- valid
import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.jit
def group_sum_kernel(x_ptr, out_ptr, M, K, BM: tl.constexpr, BK: tl.constexpr):
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    group = tl.program_id(1)
    cols = group * BK + tl.arange(0, BK)
    x = tl.load(x_ptr + (rows % M)[:, None] * K + cols[None, :])
    tl.store(out_ptr + rows * (K // BK) + group, tl.sum(x, axis=1), mask=rows < M)


def group_sum(x, group_size=32):
    M, K = x.shape
    if K % group_size != 0:
        raise ValueError("the row length must be a multiple of the group size")
    out = x.new_empty(M, K // group_size)
    group_sum_kernel[(triton.cdiv(M, 8), K // group_size)](x, out, M, K, BM=8, BK=group_size)
    return out


if __name__ == "__main__":
    x = torch.rand(13, 96, device=DEVICE)
    torch.testing.assert_close(group_sum(x), x.view(13, 3, 32).sum(2))
