# Padded lanes are replaced by `tl.where`, are neutral after `tl.abs`, or lie on the axis that is
# not reduced.
# Ran on triton 3.6.0.

# --- valid
import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.jit
def stats_kernel(x_ptr, lse_ptr, peak_ptr, n_cols, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    mask = cols < n_cols
    raw = tl.load(x_ptr + row * n_cols + cols, mask=mask)
    x = tl.where(mask, raw, -float("inf"))
    top = tl.max(x, axis=0)
    tl.store(lse_ptr + row, top + tl.log(tl.sum(tl.exp(x - top), axis=0)))
    padded = tl.load(x_ptr + row * n_cols + cols, mask=mask, other=0.0)
    tl.store(peak_ptr + row, tl.max(tl.abs(padded), axis=0))


@triton.jit
def column_min_kernel(x_ptr, out_ptr, n_cols, ROWS: tl.constexpr, BLOCK: tl.constexpr):
    cols = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + tl.arange(0, ROWS)[:, None] * n_cols + cols[None, :], mask=cols[None, :] < n_cols)
    tl.store(out_ptr + cols, tl.min(x, axis=0), mask=cols < n_cols)


def stats(x):
    n_rows, n_cols = x.shape
    block = triton.next_power_of_2(n_cols)
    lse, peak, low = x.new_empty(n_rows), x.new_empty(n_rows), x.new_empty(n_cols)
    stats_kernel[(n_rows,)](x, lse, peak, n_cols, BLOCK=block)
    column_min_kernel[(1,)](x, low, n_cols, ROWS=n_rows, BLOCK=block)
    return lse, peak, low


if __name__ == "__main__":
    x = torch.randn(8, 21, device=DEVICE)
    torch.testing.assert_close(stats(x), (x.logsumexp(1), x.abs().amax(1), x.amin(0)))
