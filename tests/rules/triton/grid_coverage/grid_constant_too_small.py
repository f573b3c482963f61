# Three programs of 32 elements are launched for 192 elements.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: wrong result (mismatched elements: 96 / 192, left
# unwritten)
# See https://github.com/pytorch/pytorch/pull/195546

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.jit
def square_kernel(x_ptr, y_ptr, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + offs, mask=offs < n)
    tl.store(y_ptr + offs, x * x, mask=offs < n)


# --- faulty
if __name__ == "__main__":
    x = torch.randn(192, device=DEVICE)
    y = torch.empty_like(x)
    square_kernel[(3,)](x, y, x.numel(), BLOCK=32)  # error: triton-grid-coverage
    torch.testing.assert_close(y, x * x)


# --- repaired
if __name__ == "__main__":
    x = torch.randn(192, device=DEVICE)
    y = torch.empty_like(x)
    square_kernel[(6,)](x, y, x.numel(), BLOCK=32)
    torch.testing.assert_close(y, x * x)
