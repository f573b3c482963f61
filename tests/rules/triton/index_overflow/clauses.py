import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- widened too late [not run]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + (tl.program_id(0) * n).to(tl.int64), 0)  # warning: triton-index-overflow

y = torch.empty(4096, 1 << 20, dtype=torch.int8)
kernel[(4096,)](y, y.stride(0), B=32)

# --- widened first [not run]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.program_id(0).to(tl.int64) * n, 0)

y = torch.empty(4096, 1 << 20, dtype=torch.int8)
kernel[(4096,)](y, y.stride(0), B=32)

# --- widened too late, at sizes that are not known
@triton.jit
def kernel(x_ptr, stride):
    start = (tl.program_id(0) * stride).to(tl.int64)  # warning: triton-index-overflow: only after it was multiplied
    tl.store(x_ptr + start, 0.0)

def clear(x):
    kernel[(len(x),)](x, x.stride(0))

# --- a column that is widened after it is computed
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    column = (tl.program_id(1) * B + tl.arange(0, B)).to(tl.int64)
    tl.store(x_ptr + tl.program_id(0).to(tl.int64) * n + column, 0.0, mask=column < n)

def clear(x, block):
    rows, n = x.shape
    kernel[(rows, triton.cdiv(n, block))](x, n, B=block)
