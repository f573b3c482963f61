# The wrapper uses the head dimension itself as the block size, and its caller has heads of 96.
# Ran on triton 3.6.0.
# With the fault: ValueError: arange's range must be a power of 2
# See https://github.com/sgl-project/sglang/pull/1281

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def head_norm_kernel(x_ptr, y_ptr, head_dim, eps, BLOCK_D: tl.constexpr):
    head = tl.program_id(0)
    d = tl.arange(0, BLOCK_D)  # error: triton-power-of-two
    x = tl.load(x_ptr + head * head_dim + d, mask=d < head_dim, other=0.0)
    inv = tl.rsqrt(tl.sum(x * x, axis=0) / head_dim + eps)
    tl.store(y_ptr + head * head_dim + d, x * inv, mask=d < head_dim)


def head_norm(x, eps=1e-6):
    tokens, heads, head_dim = x.shape
    y = torch.empty_like(x)
    block_d = head_dim
    head_norm_kernel[(tokens * heads,)](x, y, head_dim, eps, BLOCK_D=block_d)
    return y


if __name__ == "__main__":
    q = torch.randn(3, 4, 96, device=DEVICE)
    expected = q * torch.rsqrt(q.square().mean(-1, keepdim=True) + 1e-6)
    torch.testing.assert_close(head_norm(q), expected)


# --- repaired
@triton.jit
def head_norm_kernel(x_ptr, y_ptr, head_dim, eps, BLOCK_D: tl.constexpr):
    head = tl.program_id(0)
    d = tl.arange(0, BLOCK_D)
    x = tl.load(x_ptr + head * head_dim + d, mask=d < head_dim, other=0.0)
    inv = tl.rsqrt(tl.sum(x * x, axis=0) / head_dim + eps)
    tl.store(y_ptr + head * head_dim + d, x * inv, mask=d < head_dim)


def head_norm(x, eps=1e-6):
    tokens, heads, head_dim = x.shape
    y = torch.empty_like(x)
    block_d = triton.next_power_of_2(head_dim)
    head_norm_kernel[(tokens * heads,)](x, y, head_dim, eps, BLOCK_D=block_d)
    return y


if __name__ == "__main__":
    q = torch.randn(3, 4, 96, device=DEVICE)
    expected = q * torch.rsqrt(q.square().mean(-1, keepdim=True) + 1e-6)
    torch.testing.assert_close(head_norm(q), expected)
