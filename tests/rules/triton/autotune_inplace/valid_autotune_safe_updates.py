# One autotuned kernel has a single config, so it is never benchmarked; the other overwrites its
# buffer before it reads it back.
# Ran on triton 3.6.0.

# --- valid
import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.autotune(configs=[triton.Config({"BLOCK": 128})], key=["n"])
@triton.jit
def double_kernel(x_ptr, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + offs, 2.0 * tl.load(x_ptr + offs, mask=offs < n), mask=offs < n)


@triton.autotune(configs=[triton.Config({"BLOCK": 32}), triton.Config({"BLOCK": 64})], key=["n"])
@triton.jit
def normalize_exp_kernel(x_ptr, y_ptr, n, BLOCK: tl.constexpr):
    total = 0.0
    for start in range(0, n, BLOCK):
        offs = start + tl.arange(0, BLOCK)
        e = tl.exp(tl.load(x_ptr + offs, mask=offs < n, other=-float("inf")))
        tl.store(y_ptr + offs, e, mask=offs < n)
        total += tl.sum(e, axis=0)
    tl.debug_barrier()
    for start in range(0, n, BLOCK):
        offs = start + tl.arange(0, BLOCK)
        tl.store(y_ptr + offs, tl.load(y_ptr + offs, mask=offs < n) / total, mask=offs < n)


def sharpened_softmax(x):
    n = x.numel()
    x, y = x.clone(), torch.empty_like(x)
    double_kernel[lambda meta: (triton.cdiv(n, meta["BLOCK"]),)](x, n)
    normalize_exp_kernel[(1,)](x, y, n)
    return y


if __name__ == "__main__":
    x = torch.rand(150, device=DEVICE)
    torch.testing.assert_close(sharpened_softmax(x), (2 * x).softmax(0))
