# Every program stores its own partial sum to the same address.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: race: programs (0, 0, 0) and (1, 0, 0) store different
# values to one address at line 12; wrong result (expected 500.92486572265625 but got
# 117.87788391113281)

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def sum_kernel(x_ptr, total_ptr, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    partial = tl.sum(tl.load(x_ptr + offs, mask=offs < n, other=0.0), axis=0)
    tl.store(total_ptr, partial)  # warning: triton-write-race


if __name__ == "__main__":
    x = torch.rand(1000, device=DEVICE)
    total = torch.zeros((), device=DEVICE)
    sum_kernel[(triton.cdiv(1000, 256),)](x, total, 1000, BLOCK=256)
    torch.testing.assert_close(total, x.sum())


# --- repaired
@triton.jit
def sum_kernel(x_ptr, total_ptr, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    partial = tl.sum(tl.load(x_ptr + offs, mask=offs < n, other=0.0), axis=0)
    tl.atomic_add(total_ptr, partial)


if __name__ == "__main__":
    x = torch.rand(1000, device=DEVICE)
    total = torch.zeros((), device=DEVICE)
    sum_kernel[(triton.cdiv(1000, 256),)](x, total, 1000, BLOCK=256)
    torch.testing.assert_close(total, x.sum())
