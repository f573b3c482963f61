# Padded lanes are zero after the load but minus the mean after centring, and they are summed into
# the variance.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: wrong result (mismatched elements: 160 / 160, largest
# difference 1.3)

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def moments(x, mask, n):
    mean = tl.sum(x, axis=0) / n
    centered = x - mean
    return mean, tl.sum(centered * centered, axis=0) / n  # warning: triton-masked-reduction


@triton.jit
def layer_norm_kernel(x_ptr, y_ptr, n_cols, eps, BLOCK: tl.constexpr):
    cols = tl.arange(0, BLOCK)
    mask = cols < n_cols
    offs = tl.program_id(0) * n_cols + cols
    x = tl.load(x_ptr + offs, mask=mask, other=0.0).to(tl.float32)
    mean, var = moments(x, mask, n_cols)
    tl.store(y_ptr + offs, (x - mean) / tl.sqrt(var + eps), mask=mask)


def layer_norm(x, eps=1e-5):
    n_rows, n_cols = x.shape
    y = torch.empty_like(x)
    layer_norm_kernel[(n_rows,)](x, y, n_cols, eps, BLOCK=triton.next_power_of_2(n_cols))
    return y


if __name__ == "__main__":
    x = torch.randn(4, 40, device=DEVICE) + 2.0
    torch.testing.assert_close(layer_norm(x), torch.layer_norm(x, (40,)))


# --- repaired
@triton.jit
def moments(x, mask, n):
    mean = tl.sum(x, axis=0) / n
    centered = tl.where(mask, x - mean, 0.0)
    return mean, tl.sum(centered * centered, axis=0) / n


@triton.jit
def layer_norm_kernel(x_ptr, y_ptr, n_cols, eps, BLOCK: tl.constexpr):
    cols = tl.arange(0, BLOCK)
    mask = cols < n_cols
    offs = tl.program_id(0) * n_cols + cols
    x = tl.load(x_ptr + offs, mask=mask, other=0.0).to(tl.float32)
    mean, var = moments(x, mask, n_cols)
    tl.store(y_ptr + offs, (x - mean) / tl.sqrt(var + eps), mask=mask)


def layer_norm(x, eps=1e-5):
    n_rows, n_cols = x.shape
    y = torch.empty_like(x)
    layer_norm_kernel[(n_rows,)](x, y, n_cols, eps, BLOCK=triton.next_power_of_2(n_cols))
    return y


if __name__ == "__main__":
    x = torch.randn(4, 40, device=DEVICE) + 2.0
    torch.testing.assert_close(layer_norm(x), torch.layer_norm(x, (40,)))
