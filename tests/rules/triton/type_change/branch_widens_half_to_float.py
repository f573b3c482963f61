# A run-time branch multiplies a float16 block by a float32 scalar, so the variable has two types
# after the `if`.
# Ran on triton 3.6.0.
# With the fault: CompilationError: AssertionError('initial value for `grad` is of type
# fp16[constexpr[128]], but the then block redefines it as fp32[constexpr[128]]') (the interpreter
# accepts it)
# See https://github.com/triton-lang/triton/issues/1423

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def clip_kernel(grad_ptr, norm_ptr, out_ptr, max_norm, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offs < n
    grad = tl.load(grad_ptr + offs, mask=mask)
    norm = tl.load(norm_ptr).to(tl.float32)
    if norm > max_norm:
        grad = grad * (max_norm / norm)  # error: triton-type-change
    tl.store(out_ptr + offs, grad, mask=mask)


def clip_to_half(grad, max_norm):
    norm = grad.norm()
    grad = grad.to(torch.float16)
    out = torch.empty_like(grad)
    n = grad.numel()
    clip_kernel[(triton.cdiv(n, 128),)](grad, norm, out, max_norm, n, BLOCK=128)
    return out


if __name__ == "__main__":
    grad = torch.randn(300, device=DEVICE)
    torch.testing.assert_close(clip_to_half(grad, 2.0).float(), grad * 2.0 / grad.norm(), atol=1e-3, rtol=1e-2)


# --- repaired
@triton.jit
def clip_kernel(grad_ptr, norm_ptr, out_ptr, max_norm, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offs < n
    grad = tl.load(grad_ptr + offs, mask=mask)
    norm = tl.load(norm_ptr).to(tl.float32)
    if norm > max_norm:
        grad = (grad * (max_norm / norm)).to(grad.dtype)
    tl.store(out_ptr + offs, grad, mask=mask)


def clip_to_half(grad, max_norm):
    norm = grad.norm()
    grad = grad.to(torch.float16)
    out = torch.empty_like(grad)
    n = grad.numel()
    clip_kernel[(triton.cdiv(n, 128),)](grad, norm, out, max_norm, n, BLOCK=128)
    return out


if __name__ == "__main__":
    grad = torch.randn(300, device=DEVICE)
    torch.testing.assert_close(clip_to_half(grad, 2.0).float(), grad * 2.0 / grad.norm(), atol=1e-3, rtol=1e-2)
