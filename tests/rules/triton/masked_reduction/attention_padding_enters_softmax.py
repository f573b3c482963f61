# Padded keys score 0 through tl.dot and enter the softmax sum.
# Ran on triton 3.6.0, TRITON_INTERPRET=1, against PyTorch runtri.py: max error 0.16; good 0.0003.

# --- faulty
import math
import torch
import triton
import triton.language as tl


@triton.jit
def attn_fwd(Q, K, V, O, scale,
             sqb, sqh, sqm, sqd, skb, skh, skn, skd, svb, svh, svn, svd, sob, soh, som, sod,
             H, M, N, D: tl.constexpr, BM: tl.constexpr, BN: tl.constexpr, CAUSAL: tl.constexpr):
    pid_m = tl.program_id(0)
    bh = tl.program_id(1).to(tl.int64)
    b = bh // H
    h = bh % H
    om = pid_m * BM + tl.arange(0, BM)
    od = tl.arange(0, D)
    q = tl.load(Q + b * sqb + h * sqh + om[:, None] * sqm + od[None, :] * sqd, mask=om[:, None] < M, other=0.0)
    m_i = tl.full([BM], float("-inf"), dtype=tl.float32)
    l_i = tl.zeros([BM], dtype=tl.float32)
    acc = tl.zeros([BM, D], dtype=tl.float32)
    for start in range(0, N, BN):
        on = start + tl.arange(0, BN)
        k = tl.load(K + b * skb + h * skh + on[:, None] * skn + od[None, :] * skd, mask=on[:, None] < N, other=0.0)
        v = tl.load(V + b * svb + h * svh + on[:, None] * svn + od[None, :] * svd, mask=on[:, None] < N, other=0.0)
        s = tl.dot(q, tl.trans(k)) * scale
        if CAUSAL:
            s = tl.where(om[:, None] >= on[None, :], s, float("-inf"))
        m_new = tl.maximum(m_i, tl.max(s, axis=1))
        p = tl.exp(s - m_new[:, None])
        alpha = tl.exp(m_i - m_new)
        l_i = l_i * alpha + tl.sum(p, axis=1)  # warning: triton-masked-reduction
        acc = acc * alpha[:, None] + tl.dot(p.to(v.dtype), v)
        m_i = m_new
    acc = acc / l_i[:, None]
    tl.store(O + b * sob + h * soh + om[:, None] * som + od[None, :] * sod, acc.to(O.dtype.element_ty), mask=om[:, None] < M)


def attention(q, k, v, causal=False):
    B, H, M, D = q.shape
    N = k.shape[2]
    assert k.shape == (B, H, N, D) and v.shape == k.shape
    assert q.dtype == k.dtype == v.dtype == torch.float16
    o = torch.empty_like(q)
    BM, BN = 64, 32
    grid = (triton.cdiv(M, BM), B * H)
    attn_fwd[grid](q, k, v, o, 1 / math.sqrt(D),
                   q.stride(0), q.stride(1), q.stride(2), q.stride(3),
                   k.stride(0), k.stride(1), k.stride(2), k.stride(3),
                   v.stride(0), v.stride(1), v.stride(2), v.stride(3),
                   o.stride(0), o.stride(1), o.stride(2), o.stride(3),
                   H, M, N, D=D, BM=BM, BN=BN, CAUSAL=causal)
    return o

# --- repaired
import math
import torch
import triton
import triton.language as tl


@triton.jit
def attn_fwd(Q, K, V, O, scale,
             sqb, sqh, sqm, sqd, skb, skh, skn, skd, svb, svh, svn, svd, sob, soh, som, sod,
             H, M, N, D: tl.constexpr, BM: tl.constexpr, BN: tl.constexpr, CAUSAL: tl.constexpr):
    pid_m = tl.program_id(0)
    bh = tl.program_id(1).to(tl.int64)
    b = bh // H
    h = bh % H
    om = pid_m * BM + tl.arange(0, BM)
    od = tl.arange(0, D)
    q = tl.load(Q + b * sqb + h * sqh + om[:, None] * sqm + od[None, :] * sqd, mask=om[:, None] < M, other=0.0)
    m_i = tl.full([BM], float("-inf"), dtype=tl.float32)
    l_i = tl.zeros([BM], dtype=tl.float32)
    acc = tl.zeros([BM, D], dtype=tl.float32)
    for start in range(0, N, BN):
        on = start + tl.arange(0, BN)
        k = tl.load(K + b * skb + h * skh + on[:, None] * skn + od[None, :] * skd, mask=on[:, None] < N, other=0.0)
        v = tl.load(V + b * svb + h * svh + on[:, None] * svn + od[None, :] * svd, mask=on[:, None] < N, other=0.0)
        s = tl.dot(q, tl.trans(k)) * scale
        s = tl.where(on[None, :] < N, s, float("-inf"))
        if CAUSAL:
            s = tl.where(om[:, None] >= on[None, :], s, float("-inf"))
        m_new = tl.maximum(m_i, tl.max(s, axis=1))
        p = tl.exp(s - m_new[:, None])
        alpha = tl.exp(m_i - m_new)
        l_i = l_i * alpha + tl.sum(p, axis=1)
        acc = acc * alpha[:, None] + tl.dot(p.to(v.dtype), v)
        m_i = m_new
    acc = acc / l_i[:, None]
    tl.store(O + b * sob + h * soh + om[:, None] * som + od[None, :] * sod, acc.to(O.dtype.element_ty), mask=om[:, None] < M)


def attention(q, k, v, causal=False):
    B, H, M, D = q.shape
    N = k.shape[2]
    assert k.shape == (B, H, N, D) and v.shape == k.shape
    assert q.dtype == k.dtype == v.dtype == torch.float16
    o = torch.empty_like(q)
    BM, BN = 64, 32
    grid = (triton.cdiv(M, BM), B * H)
    attn_fwd[grid](q, k, v, o, 1 / math.sqrt(D),
                   q.stride(0), q.stride(1), q.stride(2), q.stride(3),
                   k.stride(0), k.stride(1), k.stride(2), k.stride(3),
                   v.stride(0), v.stride(1), v.stride(2), v.stride(3),
                   o.stride(0), o.stride(1), o.stride(2), o.stride(3),
                   H, M, N, D=D, BM=BM, BN=BN, CAUSAL=causal)
    return o
