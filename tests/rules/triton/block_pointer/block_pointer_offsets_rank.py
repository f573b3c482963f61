# A two-dimensional block pointer is given one offset.
# Ran on triton 3.6.0.
# With the fault: AssertionError: Expected shape/strides/offsets/block_shape to have the same
# length

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def chunk_mean_kernel(x, o, T, D: tl.constexpr, BT: tl.constexpr, BD: tl.constexpr):
    i_t, i_b = tl.program_id(0), tl.program_id(1)
    p_x = tl.make_block_ptr(x + i_b * T * D, (T, D), (D, 1), (i_t * BT,), (BT, BD), (1, 0))  # error: triton-block-pointer
    p_o = tl.make_block_ptr(o + (i_b * tl.cdiv(T, BT) + i_t) * D, (D,), (1,), (0,), (BD,), (0,))
    b_x = tl.load(p_x, boundary_check=(0, 1), padding_option="zero")
    b_o = tl.sum(b_x, axis=0) / min(BT, T - i_t * BT)
    tl.store(p_o, b_o.to(o.dtype.element_ty), boundary_check=(0,))


def chunk_mean(x, chunk_size=16):
    B, T, D = x.shape
    NT = triton.cdiv(T, chunk_size)
    o = x.new_empty(B, NT, D)
    chunk_mean_kernel[(NT, B)](x=x, o=o, T=T, D=D, BT=chunk_size, BD=triton.next_power_of_2(D))
    return o


if __name__ == "__main__":
    x = torch.randn(2, 40, 24, device=DEVICE)
    torch.testing.assert_close(chunk_mean(x), torch.stack([c.mean(1) for c in x.split(16, 1)], 1))


# --- repaired
@triton.jit
def chunk_mean_kernel(x, o, T, D: tl.constexpr, BT: tl.constexpr, BD: tl.constexpr):
    i_t, i_b = tl.program_id(0), tl.program_id(1)
    p_x = tl.make_block_ptr(x + i_b * T * D, (T, D), (D, 1), (i_t * BT, 0), (BT, BD), (1, 0))
    p_o = tl.make_block_ptr(o + (i_b * tl.cdiv(T, BT) + i_t) * D, (D,), (1,), (0,), (BD,), (0,))
    b_x = tl.load(p_x, boundary_check=(0, 1), padding_option="zero")
    b_o = tl.sum(b_x, axis=0) / min(BT, T - i_t * BT)
    tl.store(p_o, b_o.to(o.dtype.element_ty), boundary_check=(0,))


def chunk_mean(x, chunk_size=16):
    B, T, D = x.shape
    NT = triton.cdiv(T, chunk_size)
    o = x.new_empty(B, NT, D)
    chunk_mean_kernel[(NT, B)](x=x, o=o, T=T, D=D, BT=chunk_size, BD=triton.next_power_of_2(D))
    return o


if __name__ == "__main__":
    x = torch.randn(2, 40, 24, device=DEVICE)
    torch.testing.assert_close(chunk_mean(x), torch.stack([c.mean(1) for c in x.split(16, 1)], 1))
