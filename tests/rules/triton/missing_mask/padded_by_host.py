# Model-labelled.
import torch
import torch.nn.functional as F
import triton
import triton.language as tl

@triton.jit
def scale(x_ptr, w_ptr, n, BLOCK: tl.constexpr):
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(x_ptr + i, tl.load(x_ptr + i, mask=i < n) * tl.load(w_ptr + i), mask=i < n)

# --- with pad [not run]
def run(x, w):
    n = x.numel()
    scale[(triton.cdiv(n, 128),)](x, F.pad(w, (0, -n % 128)), n, 128)

# --- with cat, on one path [not run]
def run(x, w):
    n = x.numel()
    if n & 127:
        w = torch.cat([w, w.new_zeros(128)])
    scale[(triton.cdiv(n, 128),)](x, w, n, 128)

# --- by its caller [not run]
def run(x, w):
    n = x.numel()
    assert w.numel() >= triton.cdiv(n, 128) * 128
    scale[(triton.cdiv(n, 128),)](x, w, n, 128)
