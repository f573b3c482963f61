# The autotune key names `N`, but the parameter is `n_cols`, so the kernel is tuned once and never
# again.
# Ran on triton 3.6.0.
# With the fault: AssertionError: two widths were run, but the autotuner tuned 1 time
# See https://github.com/triton-lang/triton/pull/11602

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.autotune(
    configs=[triton.Config({"BLOCK": 32}), triton.Config({"BLOCK": 256})],
    key=["N"],  # warning: triton-launch-args
)
@triton.jit
def row_sum_kernel(x_ptr, out_ptr, n_cols, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    acc = tl.zeros((BLOCK,), dtype=tl.float32)
    for start in range(0, n_cols, BLOCK):
        cols = start + tl.arange(0, BLOCK)
        acc += tl.load(x_ptr + row * n_cols + cols, mask=cols < n_cols, other=0.0)
    tl.store(out_ptr + row, tl.sum(acc, axis=0))


def row_sum(x):
    M, N = x.shape
    out = x.new_empty(M)
    row_sum_kernel[(M,)](x.contiguous(), out, N)
    return out


if __name__ == "__main__":
    for width in (20, 900):
        x = torch.rand(3, width, device=DEVICE)
        torch.testing.assert_close(row_sum(x), x.sum(1))
    tuned = len(row_sum_kernel.cache)
    assert tuned == 2, f"two widths were run, but the autotuner tuned {tuned} time"


# --- repaired
@triton.autotune(
    configs=[triton.Config({"BLOCK": 32}), triton.Config({"BLOCK": 256})],
    key=["n_cols"],
)
@triton.jit
def row_sum_kernel(x_ptr, out_ptr, n_cols, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    acc = tl.zeros((BLOCK,), dtype=tl.float32)
    for start in range(0, n_cols, BLOCK):
        cols = start + tl.arange(0, BLOCK)
        acc += tl.load(x_ptr + row * n_cols + cols, mask=cols < n_cols, other=0.0)
    tl.store(out_ptr + row, tl.sum(acc, axis=0))


def row_sum(x):
    M, N = x.shape
    out = x.new_empty(M)
    row_sum_kernel[(M,)](x.contiguous(), out, N)
    return out


if __name__ == "__main__":
    for width in (20, 900):
        x = torch.rand(3, width, device=DEVICE)
        torch.testing.assert_close(row_sum(x), x.sum(1))
    tuned = len(row_sum_kernel.cache)
    assert tuned == 2, f"two widths were run, but the autotuner tuned {tuned} time"
