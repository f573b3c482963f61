# A buffer is made with no device and passed to a kernel. Model-labelled.

import torch
import triton
import triton.language as tl

# --- faulty [not run]
@triton.jit
def ln_fwd(X, Y, W, B, Mean, Rstd, stride_x, stride_y, N, eps, BLOCK: tl.constexpr):
    row = tl.program_id(0).to(tl.int64)
    cols = tl.arange(0, BLOCK)
    mask = cols < N
    x = tl.load(X + row * stride_x + cols, mask=mask, other=0.0).to(tl.float32)
    mean = tl.sum(x, axis=0) / N
    xc = tl.where(mask, x - mean, 0.0)
    var = tl.sum(xc * xc, axis=0) / N
    rstd = 1 / tl.sqrt(var + eps)
    tl.store(Mean + row, mean)
    tl.store(Rstd + row, rstd)
    w = tl.load(W + cols, mask=mask)
    b = tl.load(B + cols, mask=mask)
    tl.store(Y + row * stride_y + cols, xc * rstd * w + b, mask=mask)


@triton.jit
def ln_bwd(DY, X, W, Mean, Rstd, DX, DW, DB, stride, M, N, BLOCK: tl.constexpr):
    r = tl.program_id(0).to(tl.int64)
    offs = tl.arange(0, BLOCK)
    m = offs < N
    x = tl.load(X + r * stride + offs, mask=m, other=0.0).to(tl.float32)
    dy = tl.load(DY + r * stride + offs, mask=m, other=0.0).to(tl.float32)
    w = tl.load(W + offs, mask=m, other=0.0).to(tl.float32)
    mean = tl.load(Mean + r)
    rstd = tl.load(Rstd + r)
    xhat = tl.where(m, (x - mean) * rstd, 0.0)
    wdy = w * dy
    c1 = tl.sum(xhat * wdy, axis=0) / N
    c2 = tl.sum(wdy, axis=0) / N
    tl.store(DX + r * stride + offs, (wdy - (xhat * c1 + c2)) * rstd, mask=m)
    tl.atomic_add(DW + offs, dy * xhat, mask=m)
    tl.atomic_add(DB + offs, dy, mask=m)


class LayerNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, weight, bias, eps):
        x2 = x.reshape(-1, x.shape[-1]).contiguous()
        M, N = x2.shape
        y = torch.empty_like(x2)
        mean = torch.empty(M, dtype=torch.float32, device=x.device)
        rstd = torch.empty(M, dtype=torch.float32)  # warning: triton-wrong-device
        BLOCK = triton.next_power_of_2(N)
        ln_fwd[(M,)](x2, y, weight, bias, mean, rstd, x2.stride(0), y.stride(0), N, eps, BLOCK=BLOCK)
        ctx.save_for_backward(x2, weight, mean, rstd)
        ctx.BLOCK = BLOCK
        return y.view_as(x)

    @staticmethod
    def backward(ctx, dy):
        x2, weight, mean, rstd = ctx.saved_tensors
        M, N = x2.shape
        dy2 = dy.reshape(M, N).contiguous()
        dx = torch.empty_like(x2)
        dw = torch.zeros(N, dtype=torch.float32, device=dy.device)
        db = torch.zeros(N, dtype=torch.float32, device=dy.device)
        ln_bwd[(M,)](dy2, x2, weight, mean, rstd, dx, dw, db, x2.stride(0), M, N, BLOCK=ctx.BLOCK)
        return dx.view_as(dy), dw.to(weight.dtype), db.to(weight.dtype), None


def layer_norm(x, weight, bias, eps=1e-5):
    return LayerNorm.apply(x, weight, bias, eps)

# --- repaired [not run]
@triton.jit
def ln_fwd(X, Y, W, B, Mean, Rstd, stride_x, stride_y, N, eps, BLOCK: tl.constexpr):
    row = tl.program_id(0).to(tl.int64)
    cols = tl.arange(0, BLOCK)
    mask = cols < N
    x = tl.load(X + row * stride_x + cols, mask=mask, other=0.0).to(tl.float32)
    mean = tl.sum(x, axis=0) / N
    xc = tl.where(mask, x - mean, 0.0)
    var = tl.sum(xc * xc, axis=0) / N
    rstd = 1 / tl.sqrt(var + eps)
    tl.store(Mean + row, mean)
    tl.store(Rstd + row, rstd)
    w = tl.load(W + cols, mask=mask)
    b = tl.load(B + cols, mask=mask)
    tl.store(Y + row * stride_y + cols, xc * rstd * w + b, mask=mask)


@triton.jit
def ln_bwd(DY, X, W, Mean, Rstd, DX, DW, DB, stride, M, N, BLOCK: tl.constexpr):
    r = tl.program_id(0).to(tl.int64)
    offs = tl.arange(0, BLOCK)
    m = offs < N
    x = tl.load(X + r * stride + offs, mask=m, other=0.0).to(tl.float32)
    dy = tl.load(DY + r * stride + offs, mask=m, other=0.0).to(tl.float32)
    w = tl.load(W + offs, mask=m, other=0.0).to(tl.float32)
    mean = tl.load(Mean + r)
    rstd = tl.load(Rstd + r)
    xhat = tl.where(m, (x - mean) * rstd, 0.0)
    wdy = w * dy
    c1 = tl.sum(xhat * wdy, axis=0) / N
    c2 = tl.sum(wdy, axis=0) / N
    tl.store(DX + r * stride + offs, (wdy - (xhat * c1 + c2)) * rstd, mask=m)
    tl.atomic_add(DW + offs, dy * xhat, mask=m)
    tl.atomic_add(DB + offs, dy, mask=m)


class LayerNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, weight, bias, eps):
        x2 = x.reshape(-1, x.shape[-1]).contiguous()
        M, N = x2.shape
        y = torch.empty_like(x2)
        mean = torch.empty(M, dtype=torch.float32, device=x.device)
        rstd = torch.empty(M, dtype=torch.float32, device=x.device)
        BLOCK = triton.next_power_of_2(N)
        ln_fwd[(M,)](x2, y, weight, bias, mean, rstd, x2.stride(0), y.stride(0), N, eps, BLOCK=BLOCK)
        ctx.save_for_backward(x2, weight, mean, rstd)
        ctx.BLOCK = BLOCK
        return y.view_as(x)

    @staticmethod
    def backward(ctx, dy):
        x2, weight, mean, rstd = ctx.saved_tensors
        M, N = x2.shape
        dy2 = dy.reshape(M, N).contiguous()
        dx = torch.empty_like(x2)
        dw = torch.zeros(N, dtype=torch.float32, device=dy.device)
        db = torch.zeros(N, dtype=torch.float32, device=dy.device)
        ln_bwd[(M,)](dy2, x2, weight, mean, rstd, dx, dw, db, x2.stride(0), M, N, BLOCK=ctx.BLOCK)
        return dx.view_as(dy), dw.to(weight.dtype), db.to(weight.dtype), None


def layer_norm(x, weight, bias, eps=1e-5):
    return LayerNorm.apply(x, weight, bias, eps)
