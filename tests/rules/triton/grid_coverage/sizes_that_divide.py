# Model-labelled.
import math

import torch
import torch.nn.functional as F
import triton
import triton.language as tl

@triton.jit
def double(x_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + i, 2 * tl.load(x_ptr + i, mask=i < n), mask=i < n)

# --- nothing makes it divide [not run]
def run(x):
    n = x.numel()
    assert n > 0
    double[(n // 128,)](x, n, BLOCK=128)  # warning: triton-grid-coverage

# --- the block is a common divisor [not run]
def run(x):
    n = x.numel()
    block = math.gcd(n, 1024)
    double[(n // block,)](x, n, BLOCK=block)  # assumed: computed-tile-divides

# --- the block is halved until it divides [not run]
def run(x):
    n = x.numel()
    block = 1024
    while n % block:
        block //= 2
    double[(n // block,)](x, n, BLOCK=block)

# --- the block is a row [not run]
def run(x):
    double[(x.numel() // x.shape[-1],)](x, x.numel(), BLOCK=x.shape[-1])

# --- the tensor is padded [not run]
def run(x):
    x = F.pad(x, (0, -x.shape[-1] % 128)).contiguous()
    double[(x.numel() // 128,)](x, x.numel(), BLOCK=128)

# --- the tensor is viewed in rows of a block [not run]
def run(x):
    x = x.view(-1, 128)
    double[(x.numel() // 128,)](x, x.numel(), BLOCK=128)

# --- the last axis is one of two sizes [not run]
def run(x):
    assert x.shape[-1] in (128, 256)
    double[(x.numel() // 128,)](x, x.numel(), BLOCK=128)  # assumed: host-tests-constant

# --- the constructor tests the size [not run]
ALIGNMENT = 128

class Double(torch.nn.Module):
    def __init__(self, dim):
        super().__init__()
        if dim % ALIGNMENT:
            raise ValueError(dim)
        self.weight = torch.nn.Parameter(torch.ones(dim))

    def forward(self):
        n = self.weight.numel()
        double[(n // 128,)](self.weight, n, BLOCK=128)

# --- any caller chooses the block [not run]
def run(x, block):
    double[(x.numel() // block,)](x, x.numel(), BLOCK=block)  # warning: triton-grid-coverage

# --- configs that are not known choose the block [not run]
def run(x, configs):
    tuned = triton.autotune(configs, key=["n"], restore_value=["x_ptr"])(double)
    tuned[lambda meta: (x.numel() // meta["BLOCK"],)](x, x.numel())  # warning: triton-grid-coverage

# --- only large sizes are taken [not run]
def run(x):
    assert x.numel() > 10**7
    double[(x.numel() // 128,)](x, x.numel(), BLOCK=128)  # warning: triton-grid-coverage
