# Autotune, heuristics, a default and a `**` dictionary together supply every parameter; the
# decorators are applied by calls.
# Ran on triton 3.6.0.

# --- valid
import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def _axpy(x_ptr, y_ptr, out_ptr, alpha, n, BLOCK: tl.constexpr, HAS_Y: tl.constexpr, EVEN: tl.constexpr,
          NEGATE: tl.constexpr = False):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    if EVEN:
        out = alpha * tl.load(x_ptr + offs)  # assumed: flag-chooses-safe-variant
    else:
        out = alpha * tl.load(x_ptr + offs, mask=offs < n)
    if HAS_Y:
        out += tl.load(y_ptr + offs, mask=offs < n)
    tl.store(out_ptr + offs, -out if NEGATE else out, mask=offs < n)


_axpy = triton.jit(_axpy)
_axpy = triton.heuristics({
    "HAS_Y": lambda args: args["y_ptr"] is not None,
    "EVEN": lambda args: args["n"] % args["BLOCK"] == 0,
})(_axpy)
axpy_kernel = triton.autotune([triton.Config({"BLOCK": b}) for b in (64, 128)], key=["n"])(_axpy)


def axpy(alpha, x, y=None):
    out = torch.empty_like(x)
    scalars = {"alpha": alpha, "n": x.numel()}
    grid = lambda meta: (triton.cdiv(meta["n"], meta["BLOCK"]),)
    axpy_kernel[grid](x, y, out, enable_fp_fusion=False, **scalars)
    return out


if __name__ == "__main__":
    x, y = torch.randn(2, 192, device=DEVICE)
    torch.testing.assert_close(axpy(2.0, x, y), 2.0 * x + y)
    torch.testing.assert_close(axpy(2.0, x), 2.0 * x)
