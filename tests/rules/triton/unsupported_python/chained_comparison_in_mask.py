# The mask is written as a chained comparison.
# Ran on triton 3.6.0.
# With the fault: UnsupportedLanguageConstruct: simultaneous multiple comparison is not supported

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def delay_kernel(x_ptr, y_ptr, n, delay, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    src = offs - delay
    inside = 0 <= src < n  # note: triton-unsupported-python
    tl.store(y_ptr + offs, tl.load(x_ptr + src, mask=inside, other=0.0), mask=offs < n)


if __name__ == "__main__":
    x = torch.randn(100, device=DEVICE)
    y = torch.empty_like(x)
    delay_kernel[(2,)](x, y, 100, 3, BLOCK=64)
    torch.testing.assert_close(y, torch.nn.functional.pad(x, (3, -3)))


# --- repaired
@triton.jit
def delay_kernel(x_ptr, y_ptr, n, delay, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    src = offs - delay
    inside = (src >= 0) & (src < n)
    tl.store(y_ptr + offs, tl.load(x_ptr + src, mask=inside, other=0.0), mask=offs < n)


if __name__ == "__main__":
    x = torch.randn(100, device=DEVICE)
    y = torch.empty_like(x)
    delay_kernel[(2,)](x, y, 100, 3, BLOCK=64)
    torch.testing.assert_close(y, torch.nn.functional.pad(x, (3, -3)))
