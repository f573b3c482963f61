# A heuristic reads `args["bias"]`, but the kernel's parameter is called `b`.
# Ran on triton 3.6.0.
# With the fault: KeyError: 'bias'

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.heuristics({
    "HAS_BIAS": lambda args: args["bias"] is not None,  # error: triton-launch-args
    "BD": lambda args: triton.next_power_of_2(args["D"]),
})
@triton.jit
def affine_kernel(x, w, b, y, D: tl.constexpr, BD: tl.constexpr, HAS_BIAS: tl.constexpr):
    i_t = tl.program_id(0)
    o_d = tl.arange(0, BD)
    m_d = o_d < D
    b_y = tl.load(x + i_t * D + o_d, mask=m_d) * tl.load(w + o_d, mask=m_d)
    if HAS_BIAS:
        b_y += tl.load(b + o_d, mask=m_d)
    tl.store(y + i_t * D + o_d, b_y.to(y.dtype.element_ty), mask=m_d)


def affine(x, weight, bias=None):
    T, D = x.shape
    y = torch.empty_like(x)
    affine_kernel[(T,)](x=x, w=weight, b=bias, y=y, D=D)
    return y


if __name__ == "__main__":
    x = torch.randn(5, 24, device=DEVICE)
    weight, bias = torch.randn(2, 24, device=DEVICE)
    torch.testing.assert_close(affine(x, weight, bias), x * weight + bias)
    torch.testing.assert_close(affine(x, weight), x * weight)


# --- repaired
@triton.heuristics({
    "HAS_BIAS": lambda args: args["b"] is not None,
    "BD": lambda args: triton.next_power_of_2(args["D"]),
})
@triton.jit
def affine_kernel(x, w, b, y, D: tl.constexpr, BD: tl.constexpr, HAS_BIAS: tl.constexpr):
    i_t = tl.program_id(0)
    o_d = tl.arange(0, BD)
    m_d = o_d < D
    b_y = tl.load(x + i_t * D + o_d, mask=m_d) * tl.load(w + o_d, mask=m_d)
    if HAS_BIAS:
        b_y += tl.load(b + o_d, mask=m_d)
    tl.store(y + i_t * D + o_d, b_y.to(y.dtype.element_ty), mask=m_d)


def affine(x, weight, bias=None):
    T, D = x.shape
    y = torch.empty_like(x)
    affine_kernel[(T,)](x=x, w=weight, b=bias, y=y, D=D)
    return y


if __name__ == "__main__":
    x = torch.randn(5, 24, device=DEVICE)
    weight, bias = torch.randn(2, 24, device=DEVICE)
    torch.testing.assert_close(affine(x, weight, bias), x * weight + bias)
    torch.testing.assert_close(affine(x, weight), x * weight)
