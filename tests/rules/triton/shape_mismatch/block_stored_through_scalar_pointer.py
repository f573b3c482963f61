# A block of products is stored through a single pointer; the reduction is missing.
# Ran on triton 3.6.0.
# With the fault: ValueError: Value argument cannot be block type if pointer argument is not a
# block

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def rowwise_dot_kernel(a_ptr, b_ptr, out_ptr, WIDTH: tl.constexpr):
    row = tl.program_id(0)
    offs = row * WIDTH + tl.arange(0, WIDTH)
    products = tl.load(a_ptr + offs) * tl.load(b_ptr + offs)
    tl.store(out_ptr + row, products)  # error: triton-shape-mismatch


if __name__ == "__main__":
    a = torch.rand(6, 32, device=DEVICE)
    b = torch.rand(6, 32, device=DEVICE)
    out = torch.empty(6, device=DEVICE)
    rowwise_dot_kernel[(6,)](a, b, out, WIDTH=32)
    torch.testing.assert_close(out, (a * b).sum(1))


# --- repaired
@triton.jit
def rowwise_dot_kernel(a_ptr, b_ptr, out_ptr, WIDTH: tl.constexpr):
    row = tl.program_id(0)
    offs = row * WIDTH + tl.arange(0, WIDTH)
    products = tl.load(a_ptr + offs) * tl.load(b_ptr + offs)
    tl.store(out_ptr + row, tl.sum(products, axis=0))


if __name__ == "__main__":
    a = torch.rand(6, 32, device=DEVICE)
    b = torch.rand(6, 32, device=DEVICE)
    out = torch.empty(6, device=DEVICE)
    rowwise_dot_kernel[(6,)](a, b, out, WIDTH=32)
    torch.testing.assert_close(out, (a * b).sum(1))
