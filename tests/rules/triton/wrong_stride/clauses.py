import torch
import triton
import triton.language as tl

x = torch.ones(6, 20, device="cuda")

# --- both tensors are contiguous
@triton.jit
def kernel(x_ptr, y_ptr, pitch, n, B: tl.constexpr):
    at = tl.program_id(0) * pitch + tl.arange(0, B)
    tl.store(y_ptr + at, tl.load(x_ptr + at, mask=tl.arange(0, B) < n), mask=tl.arange(0, B) < n)

def copy(x):
    x = x.contiguous()
    rows, n = x.shape
    y = x.new_empty(rows, n)
    kernel[(rows,)](x, y, x.stride(0), n, B=triton.next_power_of_2(n))

copy(x)

# --- a transposition swaps the strides and the limits alike
@triton.jit
def kernel(x_ptr, y_ptr, down, across, m, n, B: tl.constexpr):
    i, j = tl.arange(0, B)[:, None], tl.arange(0, B)[None, :]
    inside = (i < m) & (j < n)
    tl.store(y_ptr + i * n + j, tl.load(x_ptr + i * down + j * across, mask=inside), mask=inside)

def transpose(x):
    n, m = x.shape
    assert m <= 32 and n <= 32
    kernel[(1,)](x, x.new_empty(m, n), x.stride(1), x.stride(0), m, n, B=32)

transpose(x)

# --- a decorator may make the gradient contiguous [not run]
@triton.jit
def kernel(dy_ptr, dx_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    tl.store(dx_ptr + i, tl.load(dy_ptr + i, mask=i < n), mask=i < n)

from helpers import contiguous_inputs

class Identity(torch.autograd.Function):
    @staticmethod
    @contiguous_inputs
    def backward(ctx, dy):
        dx = dy.new_empty(dy.numel())
        kernel[(1,)](dy, dx, dy.numel(), B=triton.next_power_of_2(dy.numel()))
        return dx

# --- the stride of the gradient is asserted [not run]
@triton.jit
def kernel(dy_ptr, dx_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    tl.store(dx_ptr + i, tl.load(dy_ptr + i, mask=i < n), mask=i < n)

class Identity(torch.autograd.Function):
    @staticmethod
    def backward(ctx, dy):
        assert dy.stride(-1) == 1
        dx = dy.new_empty(dy.numel())
        kernel[(1,)](dy, dx, dy.numel(), B=triton.next_power_of_2(dy.numel()))
        return dx

# --- the stride is passed only in the mode that uses it [not run]
@triton.jit
def negate(g_ptr, out_ptr, n, stride, MODE: tl.constexpr):
    i = tl.program_id(0) * 128 + tl.arange(0, 128)
    if MODE == "none":
        g = tl.load(g_ptr + i * stride, mask=i < n)
    else:
        g = tl.load(g_ptr)
    tl.store(out_ptr + i, -g, mask=i < n)

class Loss(torch.autograd.Function):
    @staticmethod
    def backward(ctx, g):
        out = torch.empty(ctx.n, device=g.device)
        strides = g.stride() if ctx.mode == "none" else (1,)
        negate[(triton.cdiv(ctx.n, 128),)](g, out, ctx.n, *strides, MODE=ctx.mode)
        return out
