# A subclass of triton.KernelInterface wraps the kernel, and the launch through it lacks an
# argument.
# Model-labelled.

# --- faulty [not run]
import triton
import triton.language as tl


class Counted(triton.KernelInterface):
    """`KernelInterface.__getitem__` turns `kernel[grid](...)` into `run(..., grid=grid)`."""

    def __init__(self, fn):
        self.fn = fn
        self.launches = 0

    def run(self, *args, **kwargs):
        self.launches += 1
        return self.fn.run(*args, **kwargs)


@Counted
@triton.jit
def halve(x_ptr, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + offs, tl.load(x_ptr + offs, mask=offs < n) / 2, mask=offs < n)


def halve_(x):
    halve[(triton.cdiv(x.numel(), 128),)](x, BLOCK=128)  # error: triton-launch-args

# --- repaired [not run]
import triton
import triton.language as tl


class Counted(triton.KernelInterface):
    """`KernelInterface.__getitem__` turns `kernel[grid](...)` into `run(..., grid=grid)`."""

    def __init__(self, fn):
        self.fn = fn
        self.launches = 0

    def run(self, *args, **kwargs):
        self.launches += 1
        return self.fn.run(*args, **kwargs)


@Counted
@triton.jit
def halve(x_ptr, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + offs, tl.load(x_ptr + offs, mask=offs < n) / 2, mask=offs < n)


def halve_(x):
    halve[(triton.cdiv(x.numel(), 128),)](x, x.numel(), BLOCK=128)
