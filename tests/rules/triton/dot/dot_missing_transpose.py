# The weight tile is loaded as [BN, BK] and goes into `tl.dot` untransposed, so the inner
# dimensions are BK and BN.
# Ran on triton 3.6.0.
# With the fault: AssertionError: input and other must have equal reduction dimensions

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.autotune(
    configs=[
        triton.Config({"BM": 32, "BN": 32, "BK": 32}, num_warps=2),
        triton.Config({"BM": 32, "BN": 64, "BK": 16}, num_warps=4),
    ],
    key=["M", "N", "K"],
)
@triton.jit
def linear_kernel(x_ptr, w_ptr, y_ptr, M, N, K, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    rm = tl.program_id(0) * BM + tl.arange(0, BM)
    rn = tl.program_id(1) * BN + tl.arange(0, BN)
    acc = tl.zeros((BM, BN), dtype=tl.float32)
    for k0 in range(0, K, BK):
        rk = k0 + tl.arange(0, BK)
        x = tl.load(x_ptr + rm[:, None] * K + rk[None, :], mask=(rm[:, None] < M) & (rk[None, :] < K), other=0.0)
        w = tl.load(w_ptr + rn[:, None] * K + rk[None, :], mask=(rn[:, None] < N) & (rk[None, :] < K), other=0.0)
        acc = tl.dot(x, w, acc)  # error: triton-dot
    tl.store(y_ptr + rm[:, None] * N + rn[None, :], acc, mask=(rm[:, None] < M) & (rn[None, :] < N))


def linear(x, weight):
    M, K = x.shape
    N = weight.shape[0]
    y = torch.empty((M, N), device=x.device, dtype=torch.float32)
    grid = lambda meta: (triton.cdiv(M, meta["BM"]), triton.cdiv(N, meta["BN"]))
    linear_kernel[grid](x, weight, y, M, N, K)
    return y


if __name__ == "__main__":
    x = torch.randn(40, 50, device=DEVICE).half()
    weight = torch.randn(70, 50, device=DEVICE).half()
    torch.testing.assert_close(linear(x, weight), x.float() @ weight.float().T, atol=1e-2, rtol=1e-2)


# --- repaired
@triton.autotune(
    configs=[
        triton.Config({"BM": 32, "BN": 32, "BK": 32}, num_warps=2),
        triton.Config({"BM": 32, "BN": 64, "BK": 16}, num_warps=4),
    ],
    key=["M", "N", "K"],
)
@triton.jit
def linear_kernel(x_ptr, w_ptr, y_ptr, M, N, K, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    rm = tl.program_id(0) * BM + tl.arange(0, BM)
    rn = tl.program_id(1) * BN + tl.arange(0, BN)
    acc = tl.zeros((BM, BN), dtype=tl.float32)
    for k0 in range(0, K, BK):
        rk = k0 + tl.arange(0, BK)
        x = tl.load(x_ptr + rm[:, None] * K + rk[None, :], mask=(rm[:, None] < M) & (rk[None, :] < K), other=0.0)
        w = tl.load(w_ptr + rn[:, None] * K + rk[None, :], mask=(rn[:, None] < N) & (rk[None, :] < K), other=0.0)
        acc = tl.dot(x, tl.trans(w), acc)
    tl.store(y_ptr + rm[:, None] * N + rn[None, :], acc, mask=(rm[:, None] < M) & (rn[None, :] < N))


def linear(x, weight):
    M, K = x.shape
    N = weight.shape[0]
    y = torch.empty((M, N), device=x.device, dtype=torch.float32)
    grid = lambda meta: (triton.cdiv(M, meta["BM"]), triton.cdiv(N, meta["BN"]))
    linear_kernel[grid](x, weight, y, M, N, K)
    return y


if __name__ == "__main__":
    x = torch.randn(40, 50, device=DEVICE).half()
    weight = torch.randn(70, 50, device=DEVICE).half()
    torch.testing.assert_close(linear(x, weight), x.float() @ weight.float().T, atol=1e-2, rtol=1e-2)
