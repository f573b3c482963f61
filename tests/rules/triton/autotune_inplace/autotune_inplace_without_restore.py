# An autotuned optimizer step updates the parameters in place, so every trial run applies one more
# step.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: wrong result (mismatched elements: 700 / 700, largest
# difference 0.623)
# See https://github.com/triton-lang/triton/issues/6547

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"

STEP_CONFIGS = [triton.Config({"BLOCK": block}, num_warps=warps) for block, warps in [(128, 2), (512, 4)]]


# --- faulty
@triton.autotune(configs=STEP_CONFIGS, key=["n"])
@triton.jit
def sgd_kernel(param_ptr, grad_ptr, lr, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offs < n
    param = tl.load(param_ptr + offs, mask=mask)
    grad = tl.load(grad_ptr + offs, mask=mask)
    tl.store(param_ptr + offs, param - lr * grad, mask=mask)  # error: triton-autotune-inplace


def sgd_step_(param, grad, lr):
    n = param.numel()
    sgd_kernel[lambda meta: (triton.cdiv(n, meta["BLOCK"]),)](param, grad, lr, n)


if __name__ == "__main__":
    param = torch.randn(700, device=DEVICE)
    grad = torch.randn(700, device=DEVICE)
    expected = param - 0.1 * grad
    sgd_step_(param, grad, 0.1)
    torch.testing.assert_close(param, expected)


# --- repaired
@triton.autotune(configs=STEP_CONFIGS, key=["n"], restore_value=["param_ptr"])
@triton.jit
def sgd_kernel(param_ptr, grad_ptr, lr, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offs < n
    param = tl.load(param_ptr + offs, mask=mask)
    grad = tl.load(grad_ptr + offs, mask=mask)
    tl.store(param_ptr + offs, param - lr * grad, mask=mask)


def sgd_step_(param, grad, lr):
    n = param.numel()
    sgd_kernel[lambda meta: (triton.cdiv(n, meta["BLOCK"]),)](param, grad, lr, n)


if __name__ == "__main__":
    param = torch.randn(700, device=DEVICE)
    grad = torch.randn(700, device=DEVICE)
    expected = param - 0.1 * grad
    sgd_step_(param, grad, 0.1)
    torch.testing.assert_close(param, expected)
