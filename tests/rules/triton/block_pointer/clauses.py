import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- removed [triton==3.9.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (B,), (0,))  # error: triton-block-pointer

kernel[(1,)](x, 1000, B=32)

# --- a conversion in a later release [triton==3.8.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (B,), (0,))
    tl.store(p, tl.zeros([B], tl.float16))

kernel[(1,)](x, 1000, B=32)

# --- an order
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (B,), (1,))  # error: triton-block-pointer

kernel[(1,)](x, 1000, B=32)

# --- a wide offset [triton==3.6.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (tl.program_id(0).to(tl.int64),), (B,), (0,))  # error: triton-block-pointer

kernel[(1,)](x, 1000, B=32)

# --- an advance by two offsets
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (B,), (0,))
    tl.store(x_ptr, tl.sum(tl.load(tl.advance(p, (0, B)))))  # error: triton-block-pointer

kernel[(1,)](x, 1000, B=32)

# --- an advance that is dropped [not run]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (B,), (0,))
    tl.advance(p, (B,))  # error: triton-block-pointer

kernel[(1,)](x, 1000, B=32)

# --- an axis to check
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (B,), (0,))
    v = tl.load(p, boundary_check=(1,))  # error: triton-block-pointer

kernel[(1,)](x, 1000, B=32)

# --- a check on plain pointers
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    v = tl.load(x_ptr + tl.arange(0, B), boundary_check=(0,))  # error: triton-block-pointer

kernel[(1,)](x, 1000, B=32)

# --- a mask
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (B,), (0,))
    v = tl.load(p, mask=tl.arange(0, B) < n)  # error: triton-block-pointer

kernel[(1,)](x, 1000, B=32)

# --- a smaller block
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (B,), (0,))
    tl.store(p, tl.zeros([16], tl.float32))  # error: triton-block-pointer

kernel[(1,)](x, 1000, B=32)

# --- a conversion by reference
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (B,), (0,))
    tl.store(p, tl.zeros([B], tl.float16).to(p.dtype.element_ty), boundary_check=(0,))

kernel[(1,)](x, 1000, B=32)
