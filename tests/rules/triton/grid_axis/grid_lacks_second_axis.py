# The kernel takes its column tile from `program_id(1)`, but the grid has one axis.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: wrong result (mismatched elements: 1520 / 2800, left
# unwritten)

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def transpose_kernel(x_ptr, y_ptr, M, N, TILE: tl.constexpr):
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)
    cols = tl.program_id(1) * TILE + tl.arange(0, TILE)  # warning: triton-grid-axis
    mask = (rows[:, None] < M) & (cols[None, :] < N)
    tile = tl.load(x_ptr + rows[:, None] * N + cols[None, :], mask=mask)
    tl.store(y_ptr + cols[None, :] * M + rows[:, None], tile, mask=mask)


def transpose(x):
    M, N = x.shape
    y = x.new_empty(N, M)
    grid = (triton.cdiv(M, 32) * triton.cdiv(N, 32),)
    transpose_kernel[grid](x, y, M, N, TILE=32)
    return y


if __name__ == "__main__":
    x = torch.randn(40, 70, device=DEVICE)
    torch.testing.assert_close(transpose(x), x.T)


# --- repaired
@triton.jit
def transpose_kernel(x_ptr, y_ptr, M, N, TILE: tl.constexpr):
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)
    cols = tl.program_id(1) * TILE + tl.arange(0, TILE)
    mask = (rows[:, None] < M) & (cols[None, :] < N)
    tile = tl.load(x_ptr + rows[:, None] * N + cols[None, :], mask=mask)
    tl.store(y_ptr + cols[None, :] * M + rows[:, None], tile, mask=mask)


def transpose(x):
    M, N = x.shape
    y = x.new_empty(N, M)
    grid = (triton.cdiv(M, 32), triton.cdiv(N, 32))
    transpose_kernel[grid](x, y, M, N, TILE=32)
    return y


if __name__ == "__main__":
    x = torch.randn(40, 70, device=DEVICE)
    torch.testing.assert_close(transpose(x), x.T)
