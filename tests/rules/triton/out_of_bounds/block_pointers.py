import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- no boundary check
@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (tl.program_id(0) * BLOCK,), (BLOCK,), (0,))
    tl.store(p, tl.zeros((BLOCK,), tl.float32))  # error: triton-out-of-bounds: program 3 stores to index 1000

kernel[(4,)](x, 1000, BLOCK=256)

# --- advanced past the end
@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (BLOCK,), (0,))
    for _ in range(tl.cdiv(n, BLOCK)):
        tl.store(p, tl.zeros((BLOCK,), tl.float32))  # error: triton-out-of-bounds
        p = tl.advance(p, (BLOCK,))

kernel[(1,)](x, 1000, BLOCK=256)

# --- a boundary check
@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (tl.program_id(0) * BLOCK,), (BLOCK,), (0,))
    tl.store(p, tl.zeros((BLOCK,), tl.float32), boundary_check=(0,))

kernel[(4,)](x, 1000, BLOCK=256)

# --- tiles that divide the size
@triton.jit
def kernel(x_ptr, n, BLOCK: tl.constexpr):
    p = tl.make_block_ptr(x_ptr, (n,), (1,), (tl.program_id(0) * BLOCK,), (BLOCK,), (0,))
    tl.store(p, tl.zeros((BLOCK,), tl.float32))

kernel[(125,)](x, 1000, BLOCK=8)
