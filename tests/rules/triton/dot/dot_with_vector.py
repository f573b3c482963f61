# `tl.dot` gets a matrix and a one-dimensional vector.
# Ran on triton 3.6.0.
# With the fault: AssertionError: input and other must have equal ranks >= 2

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def matvec_kernel(a_ptr, x_ptr, y_ptr, M: tl.constexpr, K: tl.constexpr):
    rows = tl.arange(0, M)
    cols = tl.arange(0, K)
    a = tl.load(a_ptr + rows[:, None] * K + cols[None, :])
    x = tl.load(x_ptr + cols)
    y = tl.dot(a, x)  # error: triton-dot
    tl.store(y_ptr + rows, y)


if __name__ == "__main__":
    a = torch.rand(16, 32, device=DEVICE)
    x = torch.rand(32, device=DEVICE)
    y = torch.empty(16, device=DEVICE)
    matvec_kernel[(1,)](a, x, y, M=16, K=32)
    torch.testing.assert_close(y, a @ x)


# --- repaired
@triton.jit
def matvec_kernel(a_ptr, x_ptr, y_ptr, M: tl.constexpr, K: tl.constexpr):
    rows = tl.arange(0, M)
    cols = tl.arange(0, K)
    a = tl.load(a_ptr + rows[:, None] * K + cols[None, :])
    x = tl.load(x_ptr + cols)
    y = tl.sum(a * x[None, :], axis=1)
    tl.store(y_ptr + rows, y)


if __name__ == "__main__":
    a = torch.rand(16, 32, device=DEVICE)
    x = torch.rand(32, device=DEVICE)
    y = torch.empty(16, device=DEVICE)
    matvec_kernel[(1,)](a, x, y, M=16, K=32)
    torch.testing.assert_close(y, a @ x)
