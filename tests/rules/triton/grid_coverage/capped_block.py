import math

import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    tl.store(x_ptr + tl.program_id(0) * n + i, 0.0, mask=i < n)

# --- nothing limits the row
def clear(x):
    rows, n = x.shape
    kernel[(rows,)](x, n, B=min(triton.next_power_of_2(n), 1024))  # warning: triton-grid-coverage: capped at 1024

# --- a limit that is above the cap
def clear(x):
    rows, n = x.shape
    if n <= 4096:
        kernel[(rows,)](x, n, B=min(triton.next_power_of_2(n), 1024))  # warning: triton-grid-coverage

# --- longer rows are refused
def clear(x):
    rows, n = x.shape
    block = min(triton.next_power_of_2(n), 1024)
    if n > block:
        raise ValueError("the row is too long")
    kernel[(rows,)](x, n, B=block)

clear(torch.ones(3, 100, device="cuda"))

# --- a limit on a value that may be a float
def clear(x, shape):
    n = math.prod(shape)
    if n <= 1024:
        kernel[(len(x),)](x, n, B=min(triton.next_power_of_2(n), 1024))

# --- a loop takes the rest
@triton.jit
def looping(x_ptr, n, B: tl.constexpr):
    for start in range(0, n, B):
        i = start + tl.arange(0, B)
        tl.store(x_ptr + tl.program_id(0) * n + i, 0.0, mask=i < n)

def clear(x):
    rows, n = x.shape
    looping[(rows,)](x, n, B=min(triton.next_power_of_2(n), 64))

clear(torch.ones(3, 100, device="cuda"))
