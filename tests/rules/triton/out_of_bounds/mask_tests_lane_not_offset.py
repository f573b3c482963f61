# The mask compares the lane number with n, not the global offset, so it lets the last block run
# past the end.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: out-of-bounds load: 84 lanes past the tensor at line 13

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def cast_kernel(x_ptr, y_ptr, n, BLOCK: tl.constexpr):
    lanes = tl.arange(0, BLOCK)
    offs = tl.program_id(0) * BLOCK + lanes
    mask = lanes < n
    x = tl.load(x_ptr + offs, mask=mask)  # error: triton-out-of-bounds
    tl.store(y_ptr + offs, x.to(tl.float16), mask=mask)


def to_half(x):
    y = torch.empty_like(x, dtype=torch.float16)
    n = x.numel()
    cast_kernel[(triton.cdiv(n, 128),)](x, y, n, BLOCK=128)
    return y


if __name__ == "__main__":
    x = torch.randn(300, device=DEVICE)
    torch.testing.assert_close(to_half(x), x.half())


# --- repaired
@triton.jit
def cast_kernel(x_ptr, y_ptr, n, BLOCK: tl.constexpr):
    lanes = tl.arange(0, BLOCK)
    offs = tl.program_id(0) * BLOCK + lanes
    mask = offs < n
    x = tl.load(x_ptr + offs, mask=mask)
    tl.store(y_ptr + offs, x.to(tl.float16), mask=mask)


def to_half(x):
    y = torch.empty_like(x, dtype=torch.float16)
    n = x.numel()
    cast_kernel[(triton.cdiv(n, 128),)](x, y, n, BLOCK=128)
    return y


if __name__ == "__main__":
    x = torch.randn(300, device=DEVICE)
    torch.testing.assert_close(to_half(x), x.half())
