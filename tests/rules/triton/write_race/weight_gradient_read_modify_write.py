# One program per row adds into the shared weight gradient with a plain load and store.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: race: programs (0, 0, 0) and (1, 0, 0) store different
# values to one address at line 18

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def scale_backward_kernel(x_ptr, w_ptr, dy_ptr, dx_ptr, dw_ptr, n_cols, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    mask = cols < n_cols
    x = tl.load(x_ptr + row * n_cols + cols, mask=mask, other=0.0)
    dy = tl.load(dy_ptr + row * n_cols + cols, mask=mask, other=0.0)
    w = tl.load(w_ptr + cols, mask=mask, other=0.0)
    tl.store(dx_ptr + row * n_cols + cols, dy * w, mask=mask)
    dw = tl.load(dw_ptr + cols, mask=mask, other=0.0)
    tl.store(dw_ptr + cols, dw + dy * x, mask=mask)  # warning: triton-write-race


def scale_backward(x, weight, dy):
    n_rows, n_cols = x.shape
    dx = torch.empty_like(x)
    dw = torch.zeros_like(weight)
    scale_backward_kernel[(n_rows,)](x, weight, dy, dx, dw, n_cols, BLOCK=triton.next_power_of_2(n_cols))
    return dx, dw


if __name__ == "__main__":
    x, dy = torch.randn(2, 8, 24, device=DEVICE)
    weight = torch.randn(24, device=DEVICE)
    torch.testing.assert_close(scale_backward(x, weight, dy), (dy * weight, (dy * x).sum(0)))


# --- repaired
@triton.jit
def scale_backward_kernel(x_ptr, w_ptr, dy_ptr, dx_ptr, dw_ptr, n_cols, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    mask = cols < n_cols
    x = tl.load(x_ptr + row * n_cols + cols, mask=mask, other=0.0)
    dy = tl.load(dy_ptr + row * n_cols + cols, mask=mask, other=0.0)
    w = tl.load(w_ptr + cols, mask=mask, other=0.0)
    tl.store(dx_ptr + row * n_cols + cols, dy * w, mask=mask)
    tl.atomic_add(dw_ptr + cols, dy * x, mask=mask)


def scale_backward(x, weight, dy):
    n_rows, n_cols = x.shape
    dx = torch.empty_like(x)
    dw = torch.zeros_like(weight)
    scale_backward_kernel[(n_rows,)](x, weight, dy, dx, dw, n_cols, BLOCK=triton.next_power_of_2(n_cols))
    return dx, dw


if __name__ == "__main__":
    x, dy = torch.randn(2, 8, 24, device=DEVICE)
    weight = torch.randn(24, device=DEVICE)
    torch.testing.assert_close(scale_backward(x, weight, dy), (dy * weight, (dy * x).sum(0)))
