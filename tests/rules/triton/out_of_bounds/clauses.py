import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- no mask on the store
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, v)  # warning: triton-out-of-bounds

def clear(y):
    n = y.numel()
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

clear(x[:992])

# --- one too far
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0, mask=i <= n)  # warning: triton-out-of-bounds  # assumed: inclusive-mask-is-too-wide

def clear(y):
    n = y.numel()
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

clear(x[:992])

# --- the sizes of a caller
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)  # error: triton-out-of-bounds

kernel[(32,)](x, 1000, B=32)

# --- a padded row
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    j = tl.arange(0, B)
    at = tl.program_id(0) * n + j
    v = tl.load(x_ptr + at, mask=j < n)
    tl.store(x_ptr + at, v)  # warning: triton-out-of-bounds

def clear(y):
    rows, n = y.shape
    kernel[(rows,)](y, n, B=triton.next_power_of_2(n))

clear(x[:64].view(2, 32))

# --- a caller that asserts round sizes
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    j = tl.arange(0, B)
    at = tl.program_id(0) * n + j
    v = tl.load(x_ptr + at, mask=j < n)
    tl.store(x_ptr + at, v)  # assumed: callers-keep-sizes-round

def clear(y):
    rows, n = y.shape
    kernel[(rows,)](y, n, B=triton.next_power_of_2(n))

def checked(y):
    assert y.shape[-1] in (32, 64)
    clear(y)

checked(x[:64].view(2, 32))

# --- asserted to divide
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    v = tl.load(x_ptr + i, mask=i < n)
    tl.store(x_ptr + i, v)

def clear(y):
    n = y.numel()
    assert n % 32 == 0
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

clear(x[:992])

# --- a wrapped index
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, tl.load(x_ptr + i % n), mask=i < n)

def clear(y):
    n = y.numel()
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

clear(x[:992])

# --- a shifted index
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    j = i - 3
    tl.store(x_ptr + i, tl.load(x_ptr + j, mask=(j >= 0) & (j < n)), mask=i < n)

def clear(y):
    n = y.numel()
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

clear(x[:992])

# --- a shift by an argument
@triton.jit
def kernel(x_ptr, n, back, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    j = i - back
    tl.store(x_ptr + i, tl.load(x_ptr + j, mask=(j >= 0) & (j < n)), mask=i < n)

def shift(y, back):
    kernel[(triton.cdiv(y.numel(), 32),)](y, y.numel(), back, B=32)

shift(x, 3)

# --- a load that stops at the end of all rows
@triton.jit
def kernel(x_ptr, n, rows, B: tl.constexpr):
    j = tl.arange(0, B)
    at = tl.program_id(0) * n + j
    v = tl.load(x_ptr + at, mask=j < n)
    w = tl.load(x_ptr + at, mask=at < rows * n)  # assumed: load-runs-into-next-row
    tl.store(x_ptr + at, v + w, mask=j < n)

def clear(y):
    rows, n = y.shape
    kernel[(rows,)](y, n, rows, B=triton.next_power_of_2(n))

clear(x.view(20, 50))

# --- no mask under a grid that is rounded up [not run]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)  # warning: triton-out-of-bounds

def clear(y):
    assert y.is_cuda
    n = y.numel()
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

# --- no mask, and a test of the low bits of the size
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)

def clear(y):
    n = y.numel()
    assert not n & 31
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

clear(x[:992])

# --- no mask, and a test of the last extent [not run]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)

def clear(y):
    assert y.shape[-1] == 32
    n = y.numel()
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

# --- no mask, and a check by a helper [not run]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)

def clear(y):
    n = y.numel()
    torch._check(n % 32 == 0)
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

# --- no mask, and a padded tensor [not run]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)

def clear(y):
    y = torch.nn.functional.pad(y.flatten(), (0, -y.numel() % 32))
    n = y.numel()
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

# --- no mask, and a view that needs whole rows [not run]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)

def clear(y):
    rows = y.view(-1, 32)
    n = y.numel()
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

# --- no mask, and the only caller passes a round size
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)

def clear(y):
    n = y.numel()
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

clear(x[:992])

# --- no mask under a grid that is rounded down
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)

def clear(y):
    n = y.numel()
    kernel[(n // 32,)](y, n, B=32)

clear(x[:992])

# --- no mask, and an assertion that none is needed
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x_ptr + i, 0.0)

def clear(y):
    n = y.numel()
    assert n % 32 == 0
    kernel[(triton.cdiv(n, 32),)](y, n, B=32)

clear(x[:992])

# --- rows whose length is a sum
@triton.jit
def kernel(out_ptr, rows, columns, stride, B: tl.constexpr):
    i = (tl.program_id(0) * B + tl.arange(0, B))[:, None]
    j = (tl.program_id(1) * B + tl.arange(0, B))[None, :]
    tl.store(out_ptr + i * stride + j, 0.0, mask=(i < rows) & (j < columns))

def padded(x):
    rows, columns = x.shape
    columns += (4 - columns % 4) % 4
    out = torch.empty((rows, columns), device="cuda")
    kernel[triton.cdiv(rows, 16), triton.cdiv(columns, 16)](out, rows, columns, out.stride(0), 16)

padded(torch.ones((20, 7), device="cuda"))

# --- an assertion ties a flag to a size that needs no mask
@triton.jit
def kernel(ids_ptr, weights_ptr, K: tl.constexpr, B: tl.constexpr, HAS_WEIGHTS: tl.constexpr):
    at = tl.program_id(0) * K + tl.arange(0, B)
    tl.store(ids_ptr + at, 1.0, mask=tl.arange(0, B) < K)
    if HAS_WEIGHTS:
        tl.store(weights_ptr + at, 1.0)  # assumed: flag-chooses-safe-variant

def route(rows, k, scale):
    has_weights = scale is not None
    assert not has_weights or k == 8
    ids, weights = torch.empty(rows, k, device="cuda"), torch.empty(rows, k, device="cuda")
    kernel[(rows,)](ids, weights, K=k, B=triton.next_power_of_2(k), HAS_WEIGHTS=has_weights)

route(4, 8, 1.0)

# --- no mask under a grid of two axes that is rounded up
@triton.jit
def kernel(x_ptr, row_stride, column_stride, B: tl.constexpr):
    columns = tl.program_id(1) * B + tl.arange(0, B)
    tl.store(x_ptr + tl.program_id(0) * row_stride + columns * column_stride, 0.0)  # warning: triton-out-of-bounds

def clear(x, block):
    rows, columns = x.shape
    kernel[(rows, triton.cdiv(columns, block))](x, x.stride(0), x.stride(1), B=block)

# --- the leading axes are taken as one
@triton.jit
def kernel(x_ptr, m, n, B: tl.constexpr):
    r = tl.program_id(0) * B + tl.arange(0, B)[:, None]
    for start in range(0, n, B):
        c = start + tl.arange(0, B)[None, :]
        tl.store(x_ptr + r * n + c, 0.0, mask=(r < m) & (c < n))

kernel[(32,)](torch.ones(32, 32, 32, device="cuda"), 1024, 32, B=32)

# --- flags that the host never sets together
@triton.jit
def kernel(x_ptr, scale_ptr, rows, HAS_SCALE: tl.constexpr, HAS_SECOND: tl.constexpr):
    row = tl.program_id(0)
    value = tl.load(x_ptr + row)
    if HAS_SECOND:
        if HAS_SCALE:
            value *= tl.load(scale_ptr + rows + row)
    tl.store(x_ptr + row, value)

def scale(x, is_scaled, is_second):
    assert not (is_scaled and is_second)
    kernel[(8,)](x, torch.ones(8, device="cuda"), 8, HAS_SCALE=bool(is_scaled), HAS_SECOND=bool(is_second))
