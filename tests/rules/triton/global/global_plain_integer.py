# The kernel reads a module-level Python integer.
# Ran on triton 3.6.0.
# With the fault: CompilationError: NameError("Cannot access global variable TILES_PER_PROGRAM from
# within @jit'ed function") (the interpreter accepts it)
# See https://github.com/flagos-ai/FlagGems/pull/118

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

# --- faulty
TILES_PER_PROGRAM = 4


@triton.jit
def negate_kernel(x_ptr, y_ptr, n, BLOCK: tl.constexpr):
    for tile in tl.static_range(TILES_PER_PROGRAM):  # error: triton-global
        offs = (tl.program_id(0) * TILES_PER_PROGRAM + tile) * BLOCK + tl.arange(0, BLOCK)
        tl.store(y_ptr + offs, -tl.load(x_ptr + offs, mask=offs < n), mask=offs < n)


if __name__ == "__main__":
    x = torch.randn(500, device=DEVICE)
    y = torch.empty_like(x)
    negate_kernel[(2,)](x, y, 500, BLOCK=64)
    torch.testing.assert_close(y, -x)


# --- repaired
TILES_PER_PROGRAM = tl.constexpr(4)


@triton.jit
def negate_kernel(x_ptr, y_ptr, n, BLOCK: tl.constexpr):
    for tile in tl.static_range(TILES_PER_PROGRAM):
        offs = (tl.program_id(0) * TILES_PER_PROGRAM + tile) * BLOCK + tl.arange(0, BLOCK)
        tl.store(y_ptr + offs, -tl.load(x_ptr + offs, mask=offs < n), mask=offs < n)


if __name__ == "__main__":
    x = torch.randn(500, device=DEVICE)
    y = torch.empty_like(x)
    negate_kernel[(2,)](x, y, 500, BLOCK=64)
    torch.testing.assert_close(y, -x)
