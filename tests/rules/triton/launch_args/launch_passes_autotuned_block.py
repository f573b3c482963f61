# The launch passes BLOCK although every autotune config already supplies it.
# Ran on triton 3.6.0.
# With the fault: ValueError: Conflicting meta-parameters: BLOCK. Make sure that you don't
# re-define auto-tuned symbols.

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.autotune(
    configs=[triton.Config({"BLOCK": size}, num_warps=4) for size in (128, 512)],
    key=["n"],
)
@triton.jit
def lerp_kernel(a_ptr, b_ptr, out_ptr, weight, n, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offs < n
    a = tl.load(a_ptr + offs, mask=mask)
    b = tl.load(b_ptr + offs, mask=mask)
    tl.store(out_ptr + offs, a + weight * (b - a), mask=mask)


# --- faulty
def lerp(a, b, weight):
    out = torch.empty_like(a)
    n = a.numel()
    grid = lambda meta: (triton.cdiv(n, meta["BLOCK"]),)
    lerp_kernel[grid](a, b, out, weight, n, BLOCK=256)  # error: triton-launch-args
    return out


if __name__ == "__main__":
    a, b = torch.randn(2, 700, device=DEVICE)
    torch.testing.assert_close(lerp(a, b, 0.25), torch.lerp(a, b, 0.25))


# --- repaired
def lerp(a, b, weight):
    out = torch.empty_like(a)
    n = a.numel()
    grid = lambda meta: (triton.cdiv(n, meta["BLOCK"]),)
    lerp_kernel[grid](a, b, out, weight, n)
    return out


if __name__ == "__main__":
    a, b = torch.randn(2, 700, device=DEVICE)
    torch.testing.assert_close(lerp(a, b, 0.25), torch.lerp(a, b, 0.25))
