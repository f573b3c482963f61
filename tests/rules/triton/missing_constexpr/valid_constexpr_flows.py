# A constexpr stays one through an unannotated parameter of a callee, `min`, `.shape` and a string
# annotation.
# Ran on triton 3.6.0.

# --- valid
import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.jit
def lanes(size):
    return tl.arange(0, size)


@triton.jit
def add_position_kernel(x_ptr, y_ptr, n, BLOCK: "tl.constexpr"):
    STEP: tl.constexpr = min(BLOCK, 64)
    for start in range(0, n, STEP):
        offs = start + lanes(STEP)
        x = tl.load(x_ptr + offs, mask=offs < n)
        ones = tl.full((x.shape[0],), 1.0, dtype=tl.float32)
        shifted = start + tl.arange(3, 3 + STEP)
        tl.store(y_ptr + offs, x + ones * (shifted - 3), mask=offs < n)


if __name__ == "__main__":
    x = torch.randn(150, device=DEVICE)
    y = torch.empty_like(x)
    add_position_kernel[(1,)](x, y, 150, BLOCK=96)
    torch.testing.assert_close(y, x + torch.arange(150, device=DEVICE))
