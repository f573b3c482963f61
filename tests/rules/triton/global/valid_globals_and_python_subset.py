# Constexpr and dtype globals, module attributes, a global as a default, `math` on constants and an
# early bare return all compile.
# Ran on triton 3.6.0.

# --- valid
import math

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

GAIN: tl.constexpr = tl.constexpr(2.0)
COMPUTE = tl.float32
DEFAULT_BLOCK = 64
OFFSET = 100.0


@triton.jit
def wave_kernel(x_ptr, y_ptr, n, DIM: tl.constexpr, MODE: tl.constexpr, BLOCK: tl.constexpr = DEFAULT_BLOCK):
    start = tl.program_id(0) * BLOCK
    if start >= n:
        return
    OFFSET: tl.constexpr = 1.0
    offs = start + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + offs, mask=offs < n).to(COMPUTE)
    if MODE == "sin" and DIM > 0:
        x = tl.sin(x * math.pi)
    tl.store(y_ptr + offs, GAIN * x / math.sqrt(DIM) + OFFSET, mask=offs < n)


if __name__ == "__main__":
    x = torch.rand(100, device=DEVICE)
    y = torch.empty_like(x)
    wave_kernel[(4,)](x, y, 100, DIM=2**4, MODE="sin")
    torch.testing.assert_close(y, torch.sin(x * math.pi) / 2 + 1)
