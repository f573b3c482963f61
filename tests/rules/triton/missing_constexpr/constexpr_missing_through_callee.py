# The kernel's BLOCK parameter has no `tl.constexpr` annotation and reaches `tl.arange` inside a
# called jit function.
# Ran on triton 3.6.0.
# With the fault: ValueError: arange's arguments must be of type tl.constexpr

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def tile_offsets(n, SIZE: tl.constexpr):
    offs = tl.program_id(0) * SIZE + tl.arange(0, SIZE)  # error: triton-missing-constexpr
    return offs, offs < n


@triton.jit
def softsign_kernel(x_ptr, y_ptr, n, BLOCK):
    offs, mask = tile_offsets(n, BLOCK)
    x = tl.load(x_ptr + offs, mask=mask)
    tl.store(y_ptr + offs, x / (1.0 + tl.abs(x)), mask=mask)


def softsign(x):
    y = torch.empty_like(x)
    n = x.numel()
    softsign_kernel[(triton.cdiv(n, 256),)](x, y, n, BLOCK=256)
    return y


if __name__ == "__main__":
    x = torch.randn(600, device=DEVICE)
    torch.testing.assert_close(softsign(x), torch.nn.functional.softsign(x))


# --- repaired
@triton.jit
def tile_offsets(n, SIZE: tl.constexpr):
    offs = tl.program_id(0) * SIZE + tl.arange(0, SIZE)
    return offs, offs < n


@triton.jit
def softsign_kernel(x_ptr, y_ptr, n, BLOCK: tl.constexpr):
    offs, mask = tile_offsets(n, BLOCK)
    x = tl.load(x_ptr + offs, mask=mask)
    tl.store(y_ptr + offs, x / (1.0 + tl.abs(x)), mask=mask)


def softsign(x):
    y = torch.empty_like(x)
    n = x.numel()
    softsign_kernel[(triton.cdiv(n, 256),)](x, y, n, BLOCK=256)
    return y


if __name__ == "__main__":
    x = torch.randn(600, device=DEVICE)
    torch.testing.assert_close(softsign(x), torch.nn.functional.softsign(x))
