# A per-row mean of shape [ROWS] is subtracted from a [ROWS, COLS] tile without `[:, None]`.
# Ran on triton 3.6.0.
# With the fault: CompilationError: ValueError('Cannot make_shape_compatible: incompatible
# dimensions at index 1: 64 and 4')

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.autotune(configs=[triton.Config({"ROWS": r}) for r in (4, 8)], key=["n_cols"])
@triton.jit
def center_kernel(x_ptr, y_ptr, n_rows, n_cols, ROWS: tl.constexpr, COLS: tl.constexpr):
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)
    cols = tl.arange(0, COLS)
    offs = rows[:, None] * n_cols + cols[None, :]
    mask = (rows < n_rows)[:, None] & (cols < n_cols)[None, :]
    x = tl.load(x_ptr + offs, mask=mask, other=0.0)
    mean = tl.sum(x, axis=1) / n_cols
    y = x - mean  # error: triton-shape-mismatch
    tl.store(y_ptr + offs, y, mask=mask)


def center(x):
    n_rows, n_cols = x.shape
    y = torch.empty_like(x)
    grid = lambda meta: (triton.cdiv(n_rows, meta["ROWS"]),)
    center_kernel[grid](x, y, n_rows, n_cols, COLS=max(16, triton.next_power_of_2(n_cols)))
    return y


if __name__ == "__main__":
    x = torch.randn(10, 40, device=DEVICE)
    torch.testing.assert_close(center(x), x - x.mean(1, keepdim=True))


# --- repaired
@triton.autotune(configs=[triton.Config({"ROWS": r}) for r in (4, 8)], key=["n_cols"])
@triton.jit
def center_kernel(x_ptr, y_ptr, n_rows, n_cols, ROWS: tl.constexpr, COLS: tl.constexpr):
    rows = tl.program_id(0) * ROWS + tl.arange(0, ROWS)
    cols = tl.arange(0, COLS)
    offs = rows[:, None] * n_cols + cols[None, :]
    mask = (rows < n_rows)[:, None] & (cols < n_cols)[None, :]
    x = tl.load(x_ptr + offs, mask=mask, other=0.0)
    mean = tl.sum(x, axis=1) / n_cols
    y = x - mean[:, None]
    tl.store(y_ptr + offs, y, mask=mask)


def center(x):
    n_rows, n_cols = x.shape
    y = torch.empty_like(x)
    grid = lambda meta: (triton.cdiv(n_rows, meta["ROWS"]),)
    center_kernel[grid](x, y, n_rows, n_cols, COLS=max(16, triton.next_power_of_2(n_cols)))
    return y


if __name__ == "__main__":
    x = torch.randn(10, 40, device=DEVICE)
    torch.testing.assert_close(center(x), x - x.mean(1, keepdim=True))
