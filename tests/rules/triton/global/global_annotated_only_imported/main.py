# An imported constant is only annotated as `tl.constexpr`; its value is a plain float.
# Ran on triton 3.6.0.
# With the fault: CompilationError: NameError("Cannot access global variable INT8_MAX from within
# @jit'ed function") (the interpreter accepts it)
# See https://github.com/foundation-model-stack/fms-acceleration/pull/148

import torch
import triton
import triton.language as tl

from limits import INT8_MAX

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def row_scale_kernel(x_ptr, scale_ptr, row_stride, n_cols, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + row * row_stride + cols, mask=cols < n_cols, other=0.0)
    tl.store(scale_ptr + row, tl.max(tl.abs(x), axis=0) / INT8_MAX)  # error: triton-global


def row_scales(x):
    n_rows, n_cols = x.shape
    scales = torch.empty(n_rows, device=x.device, dtype=torch.float32)
    row_scale_kernel[(n_rows,)](x, scales, x.stride(0), n_cols, BLOCK=triton.next_power_of_2(n_cols))
    return scales


if __name__ == "__main__":
    x = torch.randn(4, 50, device=DEVICE)
    torch.testing.assert_close(row_scales(x), x.abs().amax(1) / 127.0)


# --- repaired
@triton.jit
def row_scale_kernel(x_ptr, scale_ptr, row_stride, n_cols, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + row * row_stride + cols, mask=cols < n_cols, other=0.0)
    tl.store(scale_ptr + row, tl.max(tl.abs(x), axis=0) / INT8_MAX)


def row_scales(x):
    n_rows, n_cols = x.shape
    scales = torch.empty(n_rows, device=x.device, dtype=torch.float32)
    row_scale_kernel[(n_rows,)](x, scales, x.stride(0), n_cols, BLOCK=triton.next_power_of_2(n_cols))
    return scales


if __name__ == "__main__":
    x = torch.randn(4, 50, device=DEVICE)
    torch.testing.assert_close(row_scales(x), x.abs().amax(1) / 127.0)
