# The loads mask the padded columns and the store does not, so each row spills into the next and
# the last past the end.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: race: programs (0, 0, 0) and (1, 0, 0) store different
# values to one address at line 20; out-of-bounds store: 24 lanes past the tensor at line 20

import torch
import triton
import triton.language as tl

from settings import row_settings

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def rms_norm_kernel(y_ptr, y_stride, x_ptr, x_stride, w_ptr, n_cols, eps, BLOCK: tl.constexpr):
    row = tl.program_id(0).to(tl.int64)
    cols = tl.arange(0, BLOCK)
    mask = cols < n_cols
    x_ptr += row * x_stride
    y_ptr += row * y_stride
    x = tl.load(x_ptr + cols, mask=mask, other=0.0)
    w = tl.load(w_ptr + cols, mask=mask, other=0.0)
    y = x * tl.rsqrt(tl.sum(x * x, axis=0) / n_cols + eps) * w
    tl.store(y_ptr + cols, y)  # error: triton-out-of-bounds


class RMSNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, weight, eps):
        shape = x.shape
        x = x.reshape(-1, shape[-1])
        n_rows, n_cols = x.shape
        block, num_warps = row_settings(n_cols)
        y = torch.empty((n_rows, n_cols), dtype=x.dtype, device=x.device)
        rms_norm_kernel[(n_rows,)](
            y, y.stride(0), x, x.stride(0), weight, n_cols, eps, BLOCK=block, num_warps=num_warps
        )
        return y.view(*shape)


if __name__ == "__main__":
    x = torch.randn(2, 3, 40, device=DEVICE)
    weight = torch.randn(40, device=DEVICE)
    torch.testing.assert_close(RMSNorm.apply(x, weight, 1e-6), torch.rms_norm(x, (40,), weight, 1e-6))


# --- repaired
@triton.jit
def rms_norm_kernel(y_ptr, y_stride, x_ptr, x_stride, w_ptr, n_cols, eps, BLOCK: tl.constexpr):
    row = tl.program_id(0).to(tl.int64)
    cols = tl.arange(0, BLOCK)
    mask = cols < n_cols
    x_ptr += row * x_stride
    y_ptr += row * y_stride
    x = tl.load(x_ptr + cols, mask=mask, other=0.0)
    w = tl.load(w_ptr + cols, mask=mask, other=0.0)
    y = x * tl.rsqrt(tl.sum(x * x, axis=0) / n_cols + eps) * w
    tl.store(y_ptr + cols, y, mask=mask)


class RMSNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, weight, eps):
        shape = x.shape
        x = x.reshape(-1, shape[-1])
        n_rows, n_cols = x.shape
        block, num_warps = row_settings(n_cols)
        y = torch.empty((n_rows, n_cols), dtype=x.dtype, device=x.device)
        rms_norm_kernel[(n_rows,)](
            y, y.stride(0), x, x.stride(0), weight, n_cols, eps, BLOCK=block, num_warps=num_warps
        )
        return y.view(*shape)


if __name__ == "__main__":
    x = torch.randn(2, 3, 40, device=DEVICE)
    weight = torch.randn(40, device=DEVICE)
    torch.testing.assert_close(RMSNorm.apply(x, weight, 1e-6), torch.rms_norm(x, (40,), weight, 1e-6))
