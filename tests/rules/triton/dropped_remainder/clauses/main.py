import triton
import triton.language as tl

# --- rounded down [not run]
@triton.jit
def add_pairs(x_ptr, out_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * 2 * BLOCK + tl.arange(0, 2 * BLOCK)
    x = tl.load(x_ptr + i, mask=i < n, other=0.0)
    j = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    sums = tl.sum(tl.reshape(x, (BLOCK, 2)), axis=1)
    tl.store(out_ptr + j, sums, mask=j < n // 2)  # note: triton-dropped-remainder: not a multiple of 2

def run(x, out):
    n = x.numel()
    add_pairs[(triton.cdiv(n, 256),)](x, out, n, BLOCK=128)

# --- rounded up [not run]
@triton.jit
def add_pairs(x_ptr, out_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * 2 * BLOCK + tl.arange(0, 2 * BLOCK)
    x = tl.load(x_ptr + i, mask=i < n, other=0.0)
    j = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    sums = tl.sum(tl.reshape(x, (BLOCK, 2)), axis=1)
    tl.store(out_ptr + j, sums, mask=j < tl.cdiv(n, 2))

def run(x, out):
    n = x.numel()
    add_pairs[(triton.cdiv(n, 256),)](x, out, n, BLOCK=128)

# --- the size is asserted to be even [not run]
@triton.jit
def add_pairs(x_ptr, out_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * 2 * BLOCK + tl.arange(0, 2 * BLOCK)
    x = tl.load(x_ptr + i, mask=i < n, other=0.0)
    j = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    sums = tl.sum(tl.reshape(x, (BLOCK, 2)), axis=1)
    tl.store(out_ptr + j, sums, mask=j < n // 2)

def run(x, out):
    n = x.numel()
    assert n % 2 == 0
    add_pairs[(triton.cdiv(n, 256),)](x, out, n, BLOCK=128)
