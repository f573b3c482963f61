# Model-labelled.
import math

import triton
import triton.language as tl

@triton.jit
def double(x_ptr, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + i, 2 * tl.load(x_ptr + i))

def run(x):
    block = math.gcd(x.numel(), 1024)
    double[(triton.cdiv(x.numel(), block),)](x, block)
