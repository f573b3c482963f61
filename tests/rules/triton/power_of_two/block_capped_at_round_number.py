# The block size is the smaller of the row length and a cap, with no rounding up, and the module
# is built for rows of 80.
# Ran on triton 3.6.0, compiled for cuda sm_80 and run with TRITON_INTERPRET=1 (addresses
# checked): ValueError: arange's range must be a power of 2.
# After https://github.com/Alberto-Codes/turboquant-vllm/pull/52

# --- faulty
import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

MAX_BLOCK = 1024


@triton.jit
def l1_kernel(x_ptr, out_ptr, dim, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    total = 0.0
    for start in range(0, dim, BLOCK):
        cols = start + tl.arange(0, BLOCK)  # error: triton-power-of-two
        total += tl.sum(tl.abs(tl.load(x_ptr + row * dim + cols, mask=cols < dim, other=0.0)), axis=0)
    tl.store(out_ptr + row, total)


class L1Norm(torch.nn.Module):
    def __init__(self, dim):
        super().__init__()
        self.dim = dim
        self.block = min(MAX_BLOCK, dim)

    def forward(self, x):
        out = x.new_empty(x.shape[0])
        l1_kernel[(x.shape[0],)](x, out, self.dim, BLOCK=self.block)
        return out


if __name__ == "__main__":
    x = torch.randn(5, 80, device=DEVICE)
    norm = L1Norm(80)
    torch.testing.assert_close(norm(x), x.abs().sum(1))

# --- repaired
import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

MAX_BLOCK = 1024


@triton.jit
def l1_kernel(x_ptr, out_ptr, dim, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    total = 0.0
    for start in range(0, dim, BLOCK):
        cols = start + tl.arange(0, BLOCK)
        total += tl.sum(tl.abs(tl.load(x_ptr + row * dim + cols, mask=cols < dim, other=0.0)), axis=0)
    tl.store(out_ptr + row, total)


class L1Norm(torch.nn.Module):
    def __init__(self, dim):
        super().__init__()
        self.dim = dim
        self.block = min(MAX_BLOCK, triton.next_power_of_2(dim))

    def forward(self, x):
        out = x.new_empty(x.shape[0])
        l1_kernel[(x.shape[0],)](x, out, self.dim, BLOCK=self.block)
        return out


if __name__ == "__main__":
    x = torch.randn(5, 80, device=DEVICE)
    norm = L1Norm(80)
    torch.testing.assert_close(norm(x), x.abs().sum(1))
