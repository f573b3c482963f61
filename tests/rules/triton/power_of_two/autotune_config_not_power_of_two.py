# One of the configs that a host function builds has a block of 48 rows.
# Ran on triton 3.6.0.
# With the fault: ValueError: Shape element 0 must be a power of 2

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
def column_sum_configs():
    configs = []
    for rows in (16, 48, 64):
        configs.append(triton.Config({"BLOCK_M": rows, "BLOCK_N": 32}, num_warps=2))
    return configs


@triton.autotune(configs=column_sum_configs(), key=["M", "N"])
@triton.jit
def column_sum_kernel(x_ptr, out_ptr, M, N, BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr):
    cols = tl.program_id(0) * BLOCK_N + tl.arange(0, BLOCK_N)
    acc = tl.zeros((BLOCK_M, BLOCK_N), dtype=tl.float32)  # error: triton-power-of-two
    for start in range(0, M, BLOCK_M):
        rows = start + tl.arange(0, BLOCK_M)
        mask = (rows[:, None] < M) & (cols[None, :] < N)
        acc += tl.load(x_ptr + rows[:, None] * N + cols[None, :], mask=mask, other=0.0)
    tl.store(out_ptr + cols, tl.sum(acc, axis=0), mask=cols < N)


def column_sum(x):
    M, N = x.shape
    out = x.new_empty(N)
    column_sum_kernel[lambda meta: (triton.cdiv(N, meta["BLOCK_N"]),)](x, out, M, N)
    return out


if __name__ == "__main__":
    x = torch.rand(70, 45, device=DEVICE)
    torch.testing.assert_close(column_sum(x), x.sum(0))


# --- repaired
def column_sum_configs():
    configs = []
    for rows in (16, 32, 64):
        configs.append(triton.Config({"BLOCK_M": rows, "BLOCK_N": 32}, num_warps=2))
    return configs


@triton.autotune(configs=column_sum_configs(), key=["M", "N"])
@triton.jit
def column_sum_kernel(x_ptr, out_ptr, M, N, BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr):
    cols = tl.program_id(0) * BLOCK_N + tl.arange(0, BLOCK_N)
    acc = tl.zeros((BLOCK_M, BLOCK_N), dtype=tl.float32)
    for start in range(0, M, BLOCK_M):
        rows = start + tl.arange(0, BLOCK_M)
        mask = (rows[:, None] < M) & (cols[None, :] < N)
        acc += tl.load(x_ptr + rows[:, None] * N + cols[None, :], mask=mask, other=0.0)
    tl.store(out_ptr + cols, tl.sum(acc, axis=0), mask=cols < N)


def column_sum(x):
    M, N = x.shape
    out = x.new_empty(N)
    column_sum_kernel[lambda meta: (triton.cdiv(N, meta["BLOCK_N"]),)](x, out, M, N)
    return out


if __name__ == "__main__":
    x = torch.rand(70, 45, device=DEVICE)
    torch.testing.assert_close(column_sum(x), x.sum(0))
