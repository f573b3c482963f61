import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- an integer
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = tl.sqrt(n)  # error: triton-math-dtype

kernel[(1,)](x, 1000, B=32)

# --- bfloat16
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = tl.log(v.to(tl.bfloat16))  # error: triton-math-dtype

kernel[(1,)](x, 1000, B=32)

# --- sigmoid of a half
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = tl.sigmoid(v.to(tl.float16))  # error: triton-math-dtype

kernel[(1,)](x, 1000, B=32)

# --- abs takes any
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i)
    w = tl.abs(v.to(tl.float16))

kernel[(1,)](x, 1000, B=32)

# --- only a helper for any data widens the other load
@triton.jit
def wide_log(v):
    return tl.log(v.to(tl.float32))

@triton.jit
def kernel(gates_ptr):
    tl.store(gates_ptr, wide_log(tl.load(gates_ptr)) + tl.exp(tl.load(gates_ptr + 1)))

def gate(gates):
    kernel[(1,)](gates)

gate(torch.ones(2, device="cuda"))
