# Model-labelled.
import triton
import triton.language as tl

# --- a flat grid of rows by columns [not run]
@triton.jit
def scale(x_ptr, w_ptr, m, n, row_stride, BLOCK: tl.constexpr):
    across = tl.cdiv(n, BLOCK)
    columns = tl.program_id(0) % across * BLOCK + tl.arange(0, BLOCK)
    row = x_ptr + tl.program_id(0) // across * row_stride
    w = tl.load(w_ptr + columns)  # warning: triton-missing-mask
    tl.store(row + columns, w * tl.load(row + columns, mask=columns < n), mask=columns < n)

def run(x, w):
    m, n = x.shape
    scale[(m * triton.cdiv(n, 64),)](x, w, m, n, x.stride(0), 64)

# --- each program takes a share of a loop [not run]
@triton.jit
def product(x_ptr, w_ptr, out_ptr, n, share, BLOCK: tl.constexpr):
    begin = tl.program_id(0) * share
    end = tl.minimum(begin + share, n)
    total = tl.zeros([BLOCK], tl.float32)
    for start in range(begin, end, BLOCK):
        i = start + tl.arange(0, BLOCK)
        w = tl.load(w_ptr + i)  # warning: triton-missing-mask
        total += w * tl.load(x_ptr + i, mask=i < end, other=0.0)
    tl.store(out_ptr + tl.program_id(0), tl.sum(total))

def run(x, w, out, share):
    product[(triton.cdiv(len(x), share),)](x, w, out, len(x), share, 64)

# --- a mask that is made of ones and zeros [not run]
@triton.jit
def add(x_ptr, y_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = tl.where(i < n, 1, 0).to(tl.int1)
    y = tl.load(y_ptr + i)  # warning: triton-missing-mask
    tl.store(x_ptr + i, y + tl.load(x_ptr + i, mask=mask), mask=mask)

def run(x, y, n):
    add[(triton.cdiv(n, 64),)](x, y, n, 64)
