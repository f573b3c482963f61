# The launched kernel returns its result instead of storing it.
# Ran on triton 3.6.0.
# With the fault: RuntimeError: PassManager::run failed: failed to legalize operation 'tt.return'
# that was explicitly marked illegal

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def count_positive_kernel(x_ptr, count_ptr, n, BLOCK: tl.constexpr):
    offs = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + offs, mask=offs < n, other=0.0)
    count = tl.sum((x > 0).to(tl.int32), axis=0)
    return count  # error: triton-kernel-return


if __name__ == "__main__":
    x = torch.randn(100, device=DEVICE)
    count = torch.zeros((), dtype=torch.int32, device=DEVICE)
    count_positive_kernel[(1,)](x, count, 100, BLOCK=128)
    torch.testing.assert_close(count, (x > 0).sum().int())


# --- repaired
@triton.jit
def count_positive_kernel(x_ptr, count_ptr, n, BLOCK: tl.constexpr):
    offs = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + offs, mask=offs < n, other=0.0)
    count = tl.sum((x > 0).to(tl.int32), axis=0)
    tl.store(count_ptr, count)


if __name__ == "__main__":
    x = torch.randn(100, device=DEVICE)
    count = torch.zeros((), dtype=torch.int32, device=DEVICE)
    count_positive_kernel[(1,)](x, count, 100, BLOCK=128)
    torch.testing.assert_close(count, (x > 0).sum().int())
