import torch
import triton
import triton.language as tl

x = torch.ones(6, 96, device="cuda")

# --- a mask that only picks a part of the axis
@triton.jit
def kernel(x_ptr, y_ptr, HALF: tl.constexpr, WIDTH: tl.constexpr):
    at = tl.program_id(0) * WIDTH + tl.arange(0, WIDTH)
    tl.store(y_ptr + at, tl.load(x_ptr + at), mask=tl.arange(0, WIDTH) < HALF)

def copy_left(x, y, half, width):
    kernel[(len(x),)](x, y, HALF=half, WIDTH=width)

copy_left(x, x.clone(), 20, 32)

# --- an output that is padded to whole tiles
@triton.jit
def kernel(x_ptr, y_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(y_ptr + i, tl.load(x_ptr + i, mask=i < n, other=0.0))

def pad(x):
    n = x.numel()
    y = x.new_empty(triton.cdiv(n, 128) * 128)
    kernel[(triton.cdiv(n, 128),)](x, y, n, B=128)
    return y

pad(x)

# --- one tile for each group
@triton.jit
def kernel(x_ptr, y_ptr, groups, heads, G: tl.constexpr):
    row, group = tl.program_id(0) // groups, tl.program_id(0) % groups
    head = group * G + tl.arange(0, G)
    tl.store(y_ptr + row * heads + head, tl.load(x_ptr + row * heads + head, mask=head < heads))

def by_groups(x, y, groups):
    rows, heads = x.shape
    kernel[(rows * groups,)](x, y, groups, heads, G=heads // groups)

by_groups(x, x.clone(), 3)

# --- a tile that is shorter than the extent
@triton.jit
def kernel(x_ptr, y_ptr, n, B: tl.constexpr):
    at = tl.program_id(0) * n + tl.arange(0, B)
    tl.store(y_ptr + at, tl.load(x_ptr + at, mask=tl.arange(0, B) < n))

def copy_head(x, y):
    rows, n = x.shape
    kernel[(rows,)](x, y, n, B=triton.next_power_of_2(n + 1) // 2)

copy_head(x, x.clone())

# --- lengths that are 0 past the end
@triton.jit
def kernel(x_ptr, lengths_ptr, y_ptr, rows, width, B: tl.constexpr):
    row = tl.program_id(0) * B + tl.arange(0, B)
    column = tl.arange(0, 128)
    length = tl.load(lengths_ptr + row, mask=row < rows, other=0)
    v = tl.load(x_ptr + row[:, None] * width + column[None, :], mask=column[None, :] < length[:, None], other=0.0)
    tl.store(y_ptr + row, tl.sum(v, axis=1), mask=row < rows)

def ragged_sums(x, lengths, y):
    kernel[(triton.cdiv(len(x), 4),)](x, lengths, y, len(x), x.shape[1], B=4)

ragged_sums(x, torch.ones(6, dtype=torch.int32, device="cuda"), x.new_empty(6))

# --- a workspace that is written and read back
@triton.jit
def kernel(x_ptr, scratch_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(scratch_ptr + i, tl.load(x_ptr + i, mask=i < n, other=0.0))
    tl.debug_barrier()
    tl.store(x_ptr + i, tl.load(scratch_ptr + i), mask=i < n)

def stage(x, scratch, n):
    kernel[(triton.cdiv(n, 128),)](x, scratch, n, B=128)

stage(x, x.new_empty(640), 576)

# --- a flag chooses the masked load
@triton.jit
def kernel(x_ptr, y_ptr, n, B: tl.constexpr, EVEN: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    if EVEN:
        v = tl.load(x_ptr + i)  # assumed: flag-chooses-safe-variant
    else:
        v = tl.load(x_ptr + i, mask=i < n)
    tl.store(y_ptr + i, v, mask=i < n)

def copy(x, y, n, is_even):
    kernel[(triton.cdiv(n, 64),)](x, y, n, B=64, EVEN=is_even)

copy(x, x.clone(), 576, True)

# --- a flag makes the mask `None`
@triton.jit
def kernel(x_ptr, y_ptr, n, B: tl.constexpr, EVEN: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    if EVEN:
        mask = None
    else:
        mask = i < n
    tl.store(y_ptr + i, tl.load(x_ptr + i, mask=mask), mask=i < n)

def copy(x, y, n, is_even):
    kernel[(triton.cdiv(n, 64),)](x, y, n, B=64, EVEN=is_even)

copy(x, x.clone(), 576, True)

# --- the size is asserted to divide
@triton.jit
def kernel(x_ptr, y_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(y_ptr + i, tl.load(x_ptr + i), mask=i < n)

def copy(x, y, n):
    assert n % 64 == 0
    kernel[(triton.cdiv(n, 32),)](x, y, n, B=32)

copy(x, x.clone(), 576)

# --- the same with no assertion
@triton.jit
def kernel(x_ptr, y_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(y_ptr + i, tl.load(x_ptr + i), mask=i < n)  # warning: triton-missing-mask: `x_ptr`

def copy(x, y, n):
    kernel[(triton.cdiv(n, 32),)](x, y, n, B=32)

copy(x, x.clone(), 576)

# --- a store that fills the padding after the loaded count
@triton.jit
def kernel(x_ptr, count_ptr, y_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(y_ptr + i, tl.load(x_ptr + i, mask=i < tl.load(count_ptr), other=0.0), mask=i < n)

def fill(x, count, y, n):
    kernel[(triton.cdiv(n, 64),)](x, count, y, n, B=64)

fill(x, torch.ones(1, dtype=torch.int32, device="cuda"), x.clone(), 576)

# --- a length that is loaded only under a flag
@triton.jit
def kernel(x_ptr, y_ptr, edges_ptr, n, IS_RAGGED: tl.constexpr, B: tl.constexpr):
    if IS_RAGGED:
        begin = tl.load(edges_ptr + tl.program_id(0))
        n = tl.load(edges_ptr + tl.program_id(0) + 1) - begin
    else:
        begin = tl.program_id(0) * n
    for piece in range(tl.cdiv(n, B)):
        i = piece * B + tl.arange(0, B)
        value = tl.load(x_ptr + begin + i)  # warning: triton-missing-mask
        tl.store(y_ptr + begin + i, value, mask=i < n)

def copy(x, y, edges, count, n):
    kernel[(count,)](x, y, edges, n, IS_RAGGED=edges is not None, B=64)

# --- a block pointer checks the index that a store leaves open
@triton.jit
def kernel(x_ptr, y_ptr, n, B: tl.constexpr):
    start = tl.program_id(0) * B
    block = tl.make_block_ptr(x_ptr, (n,), (1,), (0,), (B,), (0,))
    value = tl.load(tl.advance(block, (start,)), boundary_check=(0,))
    tl.store(y_ptr + start + tl.arange(0, B), value)  # warning: triton-missing-mask

def copy(x, y, n):
    kernel[(triton.cdiv(n, 64),)](x, y, n, B=64)

# --- the loop stops where the mask does
@triton.jit
def kernel(x_ptr, y_ptr, n, B: tl.constexpr):
    for start in range(tl.program_id(0) * B, n, tl.num_programs(0) * B):
        i = start + tl.arange(0, B)
        tl.store(y_ptr + i, tl.load(x_ptr + i), mask=i < n)  # warning: triton-missing-mask

def copy(x, y, n):
    kernel[(8,)](x, y, n, B=64)

# --- the rows of two tensors start at different places
@triton.jit
def kernel(x_ptr, y_ptr, x_stride, y_stride, n, B: tl.constexpr):
    row, i = tl.program_id(0), tl.program_id(1) * B + tl.arange(0, B)
    value = tl.load(x_ptr + row * x_stride + i)  # warning: triton-missing-mask
    tl.store(y_ptr + row * y_stride + i, value, mask=i < n)

def copy(x, y, rows, n):
    kernel[(rows, triton.cdiv(n, 64))](x, y, x.stride(0), y.stride(0), n, B=64)

# --- the rows of one tensor are whole tiles
@triton.jit
def kernel(x_ptr, y_ptr, tiles, n, B: tl.constexpr):
    row, i = tl.program_id(0), tl.program_id(1) * B + tl.arange(0, B)
    tl.store(y_ptr + row * n + i, tl.load(x_ptr + row * tiles * B + i), mask=i < n)

def copy(x, y, rows, n):
    kernel[(rows, triton.cdiv(n, 64))](x, y, triton.cdiv(n, 64), n, B=64)

# --- a buffer in parts that are each one tile long
@triton.jit
def kernel(counts_ptr, starts_ptr, n, B: tl.constexpr):
    i = tl.arange(0, B)
    counts = tl.load(counts_ptr + i, mask=i < n, other=0)
    tl.store(starts_ptr + B + i, tl.cumsum(counts, 0))

def scan(counts, starts, n):
    kernel[(1,)](counts, starts, n, B=triton.next_power_of_2(n))

# --- padded rows, and a tile whose size is not known
@triton.jit
def kernel(x_ptr, y_ptr, n, pitch, B: tl.constexpr):
    row, i = tl.program_id(0), tl.program_id(1) * B + tl.arange(0, B)
    value = tl.load(x_ptr + row * n + i, mask=i < n)
    tl.store(y_ptr + row * pitch + i, value)  # assumed: tile-divides-padding

def copy(x, y, rows, n, tile):
    kernel[(rows, triton.cdiv(n, tile))](x, y, n, triton.cdiv(n, 64) * 64, B=tile)

# --- padded rows, and a tile that is larger than the padding
@triton.jit
def kernel(x_ptr, y_ptr, n, pitch, B: tl.constexpr):
    row, i = tl.program_id(0), tl.program_id(1) * B + tl.arange(0, B)
    value = tl.load(x_ptr + row * n + i, mask=i < n)
    tl.store(y_ptr + row * pitch + i, value)  # warning: triton-missing-mask

def copy(x, y, rows, n):
    kernel[(rows, triton.cdiv(n, 128))](x, y, n, triton.cdiv(n, 64) * 64, B=128)

# --- a round size, and a tile whose size is not known
@triton.jit
def kernel(x_ptr, y_ptr, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(y_ptr + i, tl.load(x_ptr + i, mask=i < n))  # assumed: tile-divides-padding

def copy(x, y, tile):
    kernel[(triton.cdiv(128, tile),)](x, y, 128, B=tile)
