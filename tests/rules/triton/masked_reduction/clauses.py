import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- 0 into min
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(x_ptr, tl.min(v))  # warning: triton-masked-reduction

kernel[(1,)](x, 20, B=32)

# --- 0 into argmax
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(x_ptr, tl.argmax(v, axis=0))  # warning: triton-masked-reduction

kernel[(1,)](x, 20, B=32)

# --- exp into sum
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(x_ptr, tl.sum(tl.exp(v)))  # warning: triton-masked-reduction

kernel[(1,)](x, 20, B=32)

# --- a difference into sum
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    d = v - tl.sum(v) / n
    tl.store(x_ptr, tl.sum(d * d))  # warning: triton-masked-reduction

kernel[(1,)](x, 20, B=32)

# --- reset by where
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    d = tl.where(i < n, v - tl.sum(v) / n, 0.0)
    tl.store(x_ptr, tl.sum(d * d))

kernel[(1,)](x, 20, B=32)

# --- multiplied by 0
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(x_ptr, tl.sum(tl.exp(v) * v))

kernel[(1,)](x, 20, B=32)

# --- magnitudes
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(x_ptr, tl.max(tl.abs(v)))

kernel[(1,)](x, 20, B=32)

# --- a shift
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    e = tl.where(i < n, tl.exp(v - tl.max(v)), 0.0)  # assumed: maximum-only-shifts
    tl.store(x_ptr, tl.sum(e))

kernel[(1,)](x, 20, B=32)

# --- no padding
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(x_ptr, tl.min(v))

kernel[(1,)](x, 32, B=32)

# --- a maximum that ends a loop
@triton.jit
def kernel(x_ptr, lengths_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    lengths = tl.load(lengths_ptr + i, mask=i < n, other=0)
    for step in range(tl.max(lengths)):
        tl.store(x_ptr + i, 1.0, mask=step < lengths)

kernel[(1,)](x, torch.ones(20, dtype=torch.int32, device="cuda"), 20, B=32)

# --- the largest of some offsets
@triton.jit
def kernel(x_ptr, bins_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    bins = tl.load(bins_ptr + i, mask=i < n, other=0)
    tl.store(x_ptr + 999, tl.max(bins))  # assumed: maximum-is-length-or-scale
    tl.atomic_add(x_ptr + bins, 1.0, mask=i < n)

def count(bins):
    kernel[(1,)](x, bins, 20, B=32)

count(torch.ones(20, dtype=torch.int32, device="cuda"))

# --- a maximum that is a scale
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    largest = tl.max(tl.load(x_ptr + i, mask=i < n, other=0.0))
    tl.store(x_ptr, largest / 448)

kernel[(1,)](x, 20, B=32)

# --- extremes that are held against a bound
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(x_ptr, ((tl.min(v) >= 0) & (tl.max(v) < 100)).to(tl.float32))  # assumed: extreme-is-only-compared

kernel[(1,)](x, 20, B=32)

# --- a minimum that is held against another bound
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n, other=0.0)
    tl.store(x_ptr, (tl.min(v) > 0).to(tl.float32))  # warning: triton-masked-reduction

kernel[(1,)](x, 20, B=32)

# --- a multiple of a larger tile
@triton.jit
def kernel(x, out, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    v = tl.load(x + i, mask=i < n, other=0.0)
    tl.store(out + tl.program_id(0), tl.min(v))

def f(x, out):
    n = x.numel()
    assert n % 128 == 0
    kernel[(triton.cdiv(n, 64),)](x, out, n, B=64)

f(torch.ones(256, device="cuda"), x)

# --- a factor of the size divides
@triton.jit
def kernel(x, out, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    v = tl.load(x + i, mask=i < n, other=0.0)
    tl.store(out + tl.program_id(0), tl.min(v))

def f(x, out):
    M, K = x.shape
    assert K % 64 == 0
    kernel[(triton.cdiv(M * K, 64),)](x, out, M * K, B=64)

f(torch.ones(3, 64, device="cuda"), x)

# --- the grid is rounded down
@triton.jit
def kernel(x, out, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    v = tl.load(x + i, mask=i < n, other=0.0)
    tl.store(out + tl.program_id(0), tl.min(v))

def f(x, out):
    n = x.numel()
    kernel[(n // 64,)](x, out, n, B=64)

f(torch.ones(128, device="cuda"), x)

# --- extremes that are clamped at 0
@triton.jit
def kernel(x, out, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x + i, mask=i < n, other=0.0)
    tl.store(out, tl.maximum(tl.max(v), 0.0))  # assumed: extreme-is-clamped-at-zero
    tl.store(out + 1, tl.minimum(tl.min(v), 0.0))

def f(x, out):
    n = x.numel()
    kernel[(1,)](x, out, n, B=triton.next_power_of_2(n))

f(torch.ones(20, device="cuda"), x)

# --- the larger magnitude of both extremes
@triton.jit
def kernel(x, out, n, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x + i, mask=i < n, other=0.0)
    tl.store(out, tl.maximum(tl.max(v), -tl.min(v)))

def f(x, out):
    n = x.numel()
    kernel[(1,)](x, out, n, B=triton.next_power_of_2(n))

f(torch.ones(20, device="cuda"), x)

# --- a large padding that is scaled
@triton.jit
def kernel(x, out, n, scale, B: tl.constexpr):
    i = tl.arange(0, B)
    v = tl.load(x + i, mask=i < n, other=-1e9)
    tl.store(out, tl.sum(tl.exp(v * scale)))

def f(x, out, scale):
    n = x.numel()
    kernel[(1,)](x, out, n, scale, B=triton.next_power_of_2(n))

f(torch.ones(20, device="cuda"), x, 0.5)

# --- keys before the program's own tile, which are never ragged
@triton.jit
def kernel(q_ptr, k_ptr, z_ptr, n, B: tl.constexpr):
    d = tl.arange(0, B)
    rows = tl.program_id(0) * B + d
    q = tl.load(q_ptr + rows[:, None] * B + d[None, :], mask=rows[:, None] < n, other=0.0)
    z = tl.zeros([B], tl.float32)
    for start in range(0, tl.program_id(0) * B, B):
        keys = start + d
        k = tl.load(k_ptr + keys[None, :] * B + d[:, None], mask=keys[None, :] < n, other=0.0)
        z += tl.sum(1 + tl.dot(q, k), axis=1)
    tl.store(z_ptr + rows, z, mask=rows < n)

def run(q, k, z):
    kernel[(triton.cdiv(len(q), 16),)](q, k, z, len(q), B=16)

# --- the largest of magnitudes that an earlier launch has stored
@triton.jit
def each_block(x_ptr, parts_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(parts_ptr + tl.program_id(0), tl.max(tl.abs(tl.load(x_ptr + i, mask=i < n, other=0.0))))

@triton.jit
def all_blocks(parts_ptr, out_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    top = tl.max(tl.load(parts_ptr + i, mask=i < n, other=0.0))  # assumed: partial-results-are-magnitudes
    tl.store(out_ptr, top)

def norm(x):
    blocks = triton.cdiv(x.numel(), 128)
    parts, out = x.new_empty(blocks), x.new_empty(1)
    each_block[(blocks,)](x, parts, x.numel(), B=128)
    all_blocks[(1,)](parts, out, blocks, B=triton.next_power_of_2(blocks))
    return out

norm(x)
