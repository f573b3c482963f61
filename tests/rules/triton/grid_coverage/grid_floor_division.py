# The grid rounds down although the kernel masks a partial last block, so the tail is never
# written.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: wrong result (mismatched elements: 232 / 1000, left
# unwritten)

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.jit
def relu_backward_kernel(x_ptr, dy_ptr, dx_ptr, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offs < n
    x = tl.load(x_ptr + offs, mask=mask)
    dy = tl.load(dy_ptr + offs, mask=mask)
    tl.store(dx_ptr + offs, tl.where(x > 0, dy, 0.0), mask=mask)


# --- faulty
def relu_backward(x, dy):
    dx = torch.empty_like(x)
    n = x.numel()
    grid = lambda meta: (n // meta["BLOCK"],)
    relu_backward_kernel[grid](x, dy, dx, n, BLOCK=256)  # error: triton-grid-coverage
    return dx


if __name__ == "__main__":
    x, dy = torch.randn(2, 1000, device=DEVICE)
    torch.testing.assert_close(relu_backward(x, dy), dy * (x > 0))


# --- repaired
def relu_backward(x, dy):
    dx = torch.empty_like(x)
    n = x.numel()
    grid = lambda meta: (triton.cdiv(n, meta["BLOCK"]),)
    relu_backward_kernel[grid](x, dy, dx, n, BLOCK=256)
    return dx


if __name__ == "__main__":
    x, dy = torch.randn(2, 1000, device=DEVICE)
    torch.testing.assert_close(relu_backward(x, dy), dy * (x > 0))
