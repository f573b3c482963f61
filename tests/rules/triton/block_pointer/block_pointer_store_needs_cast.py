# A float32 tile is stored through a block pointer to float16; unlike a plain store, this one does
# not cast.
# Ran on triton 3.6.0.
# With the fault: AssertionError: Block element type(fp16) and value element type(fp32) mismatch
# See https://github.com/triton-lang/triton/issues/9180

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def dequantize_kernel(q_ptr, scale_ptr, out_ptr, M, N, BM: tl.constexpr, BN: tl.constexpr):
    start = (tl.program_id(0) * BM, tl.program_id(1) * BN)
    src = tl.make_block_ptr(q_ptr, shape=(M, N), strides=(N, 1), offsets=start, block_shape=(BM, BN), order=(1, 0))
    dst = tl.make_block_ptr(out_ptr, shape=(M, N), strides=(N, 1), offsets=start, block_shape=(BM, BN), order=(1, 0))
    tile = tl.load(src, boundary_check=(0, 1)).to(tl.float32) * tl.load(scale_ptr).to(tl.float32)
    tl.store(dst, tile, boundary_check=(0, 1))  # note: triton-block-pointer


def dequantize(q, scale):
    M, N = q.shape
    out = torch.empty((M, N), dtype=torch.float16, device=q.device)
    dequantize_kernel[(triton.cdiv(M, 16), triton.cdiv(N, 32))](q, scale, out, M, N, BM=16, BN=32)
    return out


if __name__ == "__main__":
    q = torch.randint(-100, 100, (20, 50), dtype=torch.int8, device=DEVICE)
    scale = torch.tensor(0.25, device=DEVICE)
    torch.testing.assert_close(dequantize(q, scale), (q * scale).half())


# --- repaired
@triton.jit
def dequantize_kernel(q_ptr, scale_ptr, out_ptr, M, N, BM: tl.constexpr, BN: tl.constexpr):
    start = (tl.program_id(0) * BM, tl.program_id(1) * BN)
    src = tl.make_block_ptr(q_ptr, shape=(M, N), strides=(N, 1), offsets=start, block_shape=(BM, BN), order=(1, 0))
    dst = tl.make_block_ptr(out_ptr, shape=(M, N), strides=(N, 1), offsets=start, block_shape=(BM, BN), order=(1, 0))
    tile = tl.load(src, boundary_check=(0, 1)).to(tl.float32) * tl.load(scale_ptr).to(tl.float32)
    tl.store(dst, tile.to(out_ptr.dtype.element_ty), boundary_check=(0, 1))


def dequantize(q, scale):
    M, N = q.shape
    out = torch.empty((M, N), dtype=torch.float16, device=q.device)
    dequantize_kernel[(triton.cdiv(M, 16), triton.cdiv(N, 32))](q, scale, out, M, N, BM=16, BN=32)
    return out


if __name__ == "__main__":
    q = torch.randint(-100, 100, (20, 50), dtype=torch.int8, device=DEVICE)
    scale = torch.tensor(0.25, device=DEVICE)
    torch.testing.assert_close(dequantize(q, scale), (q * scale).half())
