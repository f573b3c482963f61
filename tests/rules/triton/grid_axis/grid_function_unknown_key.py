# The grid function reads `meta["BLOCK_SIZE"]`, but the kernel's parameter is BLOCK_N.
# Ran on triton 3.6.0.
# With the fault: KeyError: 'BLOCK_SIZE'

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.autotune(configs=[triton.Config({"BLOCK_N": 64}), triton.Config({"BLOCK_N": 128})], key=["N"])
@triton.jit
def add_bias_kernel(x_ptr, bias_ptr, y_ptr, N, BLOCK_N: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.program_id(1) * BLOCK_N + tl.arange(0, BLOCK_N)
    mask = cols < N
    y = tl.load(x_ptr + row * N + cols, mask=mask) + tl.load(bias_ptr + cols, mask=mask)
    tl.store(y_ptr + row * N + cols, y, mask=mask)


# --- faulty
def add_bias(x, bias):
    M, N = x.shape
    y = torch.empty_like(x)

    def grid(meta):
        return (M, triton.cdiv(N, meta["BLOCK_SIZE"]))  # error: triton-grid-axis

    add_bias_kernel[grid](x, bias, y, N)
    return y


if __name__ == "__main__":
    x = torch.randn(3, 150, device=DEVICE)
    bias = torch.randn(150, device=DEVICE)
    torch.testing.assert_close(add_bias(x, bias), x + bias)


# --- repaired
def add_bias(x, bias):
    M, N = x.shape
    y = torch.empty_like(x)

    def grid(meta):
        return (M, triton.cdiv(N, meta["BLOCK_N"]))

    add_bias_kernel[grid](x, bias, y, N)
    return y


if __name__ == "__main__":
    x = torch.randn(3, 150, device=DEVICE)
    bias = torch.randn(150, device=DEVICE)
    torch.testing.assert_close(add_bias(x, bias), x + bias)
