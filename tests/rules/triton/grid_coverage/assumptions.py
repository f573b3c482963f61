# Model-labelled.
import torch
import triton
import triton.language as tl

@triton.jit
def double(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + i, 2 * tl.load(x_ptr + i, mask=i < n), mask=i < n)

# --- the host finishes the tail [not run]
def run(x):
    n = x.numel()
    double[(n // 64,)](x, n, BLOCK=64)  # assumed: remainder-is-handled
    tail = n % 64
    x[n - tail :] *= 2

# --- a second launch finishes the tail [not run]
@triton.jit
def double_tail(x_ptr, start, n, BLOCK: tl.constexpr):
    i = start + tl.arange(0, BLOCK)
    tl.store(x_ptr + i, 2 * tl.load(x_ptr + i, mask=i < n), mask=i < n)

def run(x):
    n = x.numel()
    double[(n // 64,)](x, n, BLOCK=64)  # assumed: other-launch-writes-rest
    double_tail[(1,)](x, n // 64 * 64, n, BLOCK=64)
