import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- a number
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

kernel[32](x, 1000, B=32)  # error: triton-grid-axis

# --- warps in a grid function
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

kernel[lambda meta: (8 * meta["num_warps"],)](x, 1000, B=32, num_warps=4)  # error: triton-grid-axis

# --- a fourth axis
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, tl.program_id(3))  # error: triton-grid-axis

kernel[(1,)](x, 1000, B=32)

# --- the wrong axis
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(1) * B + tl.arange(0, B)  # warning: triton-grid-axis
    tl.store(x_ptr + i, 0.0, mask=i < n)

kernel[(32,)](x, 1000, B=32)

# --- a list
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i < n)

kernel[[32, 1]](x, 1000, B=32)

# --- a stride of num_programs
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    for k in range(tl.program_id(1), n, tl.num_programs(1)):
        tl.store(x_ptr + k, 0.0)

kernel[(1,)](x, 1000, B=32)

# --- one tile of the next power of two
@triton.jit
def kernel(x, M, N, BN: tl.constexpr):
    c = tl.program_id(1) * BN + tl.arange(0, BN)
    tl.store(x + tl.program_id(0) * N + c, 0.0, mask=c < N)

def f(x):
    M, N = x.shape
    kernel[(M,)](x, M, N, BN=triton.next_power_of_2(N))

f(torch.ones(3, 20, device="cuda"))

# --- one tile by an assertion
@triton.jit
def kernel(x, M, N, BN: tl.constexpr):
    c = tl.program_id(1) * BN + tl.arange(0, BN)
    tl.store(x + tl.program_id(0) * N + c, 0.0, mask=c < N)

def f(x):
    M, N = x.shape
    assert N <= 1024
    kernel[(M,)](x, M, N, BN=1024)

f(torch.ones(3, 20, device="cuda"))

# --- one tile with a least size
@triton.jit
def kernel(x, M, N, BM: tl.constexpr, BN: tl.constexpr):
    r = tl.program_id(0) * BM + tl.arange(0, BM)
    c = tl.program_id(1) * BN + tl.arange(0, BN)
    tl.store(x + r[:, None] * N + c[None, :], 0.0, mask=(r[:, None] < M) & (c[None, :] < N))

def f(x):
    M, N = x.shape
    kernel[(triton.cdiv(M, 16),)](x, M, N, 16, BN=max(16, triton.next_power_of_2(N)))

f(torch.ones(3, 20, device="cuda"))
