# A conditional expression on compile-time values (static_range, _log2) may have arms of different
# types; a static_assert precedes it.
# Ran on triton 3.6.0, compiled for cuda sm_80, not run.

# --- valid
import triton
import triton.language as tl
from triton.language.standard import _log2


@triton.jit
def step(x, mode: tl.constexpr):
    if mode == 2:
        x = x * 2
    elif mode:
        x = -x
    return x


@triton.jit
def all_steps(x, negate: tl.constexpr):
    tl.static_assert(x.shape[0] >= 2)
    steps: tl.constexpr = _log2(x.shape[0])
    for i in tl.static_range(1, steps + 1):
        # `i` and `steps` are compile-time constants, so only one arm is ever compiled.
        x = step(x, 2 if i < steps else negate)
    return x


@triton.jit
def passes(x_ptr, BLOCK: tl.constexpr):
    offs = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + offs).to(tl.float32)
    tl.store(x_ptr + offs, all_steps(x, negate=True))


def run(x):
    passes[(1,)](x, BLOCK=triton.next_power_of_2(x.numel()))
