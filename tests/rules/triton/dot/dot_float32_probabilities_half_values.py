# The attention weights are float32 and meet float16 values in the second `tl.dot`.
# Ran on triton 3.6.0.
# With the fault: AssertionError: Both operands must be same dtype. Got fp32 and fp16
# See https://github.com/pytorch/helion/issues/512

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@triton.jit
def softmax_rows(scores):
    weights = tl.exp(scores - tl.max(scores, axis=1)[:, None])
    return weights / tl.sum(weights, axis=1)[:, None]


# --- faulty
@triton.jit
def window_attention_kernel(q_ptr, k_ptr, v_ptr, o_ptr, scale, W: tl.constexpr, D: tl.constexpr):
    offs = tl.program_id(0) * W * D + tl.arange(0, W)[:, None] * D + tl.arange(0, D)[None, :]
    q = tl.load(q_ptr + offs)
    k = tl.load(k_ptr + offs)
    v = tl.load(v_ptr + offs)
    p = softmax_rows(tl.dot(q, tl.trans(k)) * scale)
    o = tl.dot(p, v)  # error: triton-dot
    tl.store(o_ptr + offs, o.to(o_ptr.dtype.element_ty))


def window_attention(q, k, v):
    assert q.dtype == k.dtype == v.dtype == torch.float16
    windows, W, D = q.shape
    o = torch.empty_like(q)
    window_attention_kernel[(windows,)](q, k, v, o, D**-0.5, W=W, D=D)
    return o


if __name__ == "__main__":
    q = torch.randn(3, 16, 32, device=DEVICE, dtype=torch.float16)
    k, v = torch.randn_like(q), torch.randn_like(q)
    expected = torch.nn.functional.scaled_dot_product_attention(q.float(), k.float(), v.float())
    torch.testing.assert_close(window_attention(q, k, v).float(), expected, atol=1e-2, rtol=1e-2)


# --- repaired
@triton.jit
def window_attention_kernel(q_ptr, k_ptr, v_ptr, o_ptr, scale, W: tl.constexpr, D: tl.constexpr):
    offs = tl.program_id(0) * W * D + tl.arange(0, W)[:, None] * D + tl.arange(0, D)[None, :]
    q = tl.load(q_ptr + offs)
    k = tl.load(k_ptr + offs)
    v = tl.load(v_ptr + offs)
    p = softmax_rows(tl.dot(q, tl.trans(k)) * scale)
    o = tl.dot(p.to(v.dtype), v)
    tl.store(o_ptr + offs, o.to(o_ptr.dtype.element_ty))


def window_attention(q, k, v):
    assert q.dtype == k.dtype == v.dtype == torch.float16
    windows, W, D = q.shape
    o = torch.empty_like(q)
    window_attention_kernel[(windows,)](q, k, v, o, D**-0.5, W=W, D=D)
    return o


if __name__ == "__main__":
    q = torch.randn(3, 16, 32, device=DEVICE, dtype=torch.float16)
    k, v = torch.randn_like(q), torch.randn_like(q)
    expected = torch.nn.functional.scaled_dot_product_attention(q.float(), k.float(), v.float())
    torch.testing.assert_close(window_attention(q, k, v).float(), expected, atol=1e-2, rtol=1e-2)
