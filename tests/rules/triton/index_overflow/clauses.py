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
