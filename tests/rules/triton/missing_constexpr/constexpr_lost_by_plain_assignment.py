# A plain assignment turns `HEAD_DIM // 2` into a run-time scalar, which `tl.arange` then rejects.
# Ran on triton 3.6.0.
# With the fault: ValueError: arange's arguments must be of type tl.constexpr
# See https://github.com/triton-lang/triton/issues/2604

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def rotate_half_kernel(x_ptr, y_ptr, HEAD_DIM: tl.constexpr):
    base = tl.program_id(0) * HEAD_DIM
    HALF = HEAD_DIM // 2
    offs = tl.arange(0, HALF)  # error: triton-missing-constexpr
    low = tl.load(x_ptr + base + offs)
    high = tl.load(x_ptr + base + HALF + offs)
    tl.store(y_ptr + base + offs, -high)
    tl.store(y_ptr + base + HALF + offs, low)


def rotate_half(x):
    head_dim = x.shape[-1]
    assert head_dim in (32, 64, 128)
    y = torch.empty_like(x)
    rotate_half_kernel[(x.numel() // head_dim,)](x, y, HEAD_DIM=head_dim)
    return y


if __name__ == "__main__":
    x = torch.randn(2, 3, 64, device=DEVICE)
    torch.testing.assert_close(rotate_half(x), torch.cat([-x[..., 32:], x[..., :32]], dim=-1))


# --- repaired
@triton.jit
def rotate_half_kernel(x_ptr, y_ptr, HEAD_DIM: tl.constexpr):
    base = tl.program_id(0) * HEAD_DIM
    HALF: tl.constexpr = HEAD_DIM // 2
    offs = tl.arange(0, HALF)
    low = tl.load(x_ptr + base + offs)
    high = tl.load(x_ptr + base + HALF + offs)
    tl.store(y_ptr + base + offs, -high)
    tl.store(y_ptr + base + HALF + offs, low)


def rotate_half(x):
    head_dim = x.shape[-1]
    assert head_dim in (32, 64, 128)
    y = torch.empty_like(x)
    rotate_half_kernel[(x.numel() // head_dim,)](x, y, HEAD_DIM=head_dim)
    return y


if __name__ == "__main__":
    x = torch.randn(2, 3, 64, device=DEVICE)
    torch.testing.assert_close(rotate_half(x), torch.cat([-x[..., 32:], x[..., :32]], dim=-1))
