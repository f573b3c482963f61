import torch
import triton
import triton.language as tl

x = torch.ones(8, device="cuda")

# --- it is measured first [not run]
@triton.jit
def kernel(x_ptr, total_ptr):
    tl.atomic_add(total_ptr, tl.load(x_ptr + tl.program_id(0)))  # error: triton-uninitialized-output

def total_of(x):
    total = torch.empty(1, device=x.device)
    assert total.numel() == 1
    kernel[(len(x),)](x, total)
    return total

assert total_of(x) == 8

# --- a method clears it
@triton.jit
def kernel(x_ptr, total_ptr):
    tl.atomic_add(total_ptr, tl.load(x_ptr + tl.program_id(0)))

def total_of(x):
    total = x.new_empty(1)
    total.zero_()
    kernel[(len(x),)](x, total)
    return total

assert total_of(x) == 8

# --- it is cleared where it is made
@triton.jit
def kernel(x_ptr, total_ptr):
    tl.atomic_add(total_ptr, tl.load(x_ptr + tl.program_id(0)))

def total_of(x):
    total = x.new_empty(1).fill_(0)
    kernel[(len(x),)](x, total)
    return total

assert total_of(x) == 8

# --- an element is assigned
@triton.jit
def kernel(x_ptr, total_ptr):
    tl.atomic_add(total_ptr, tl.load(x_ptr + tl.program_id(0)))

def total_of(x):
    total = x.new_empty(1)
    total[0] = 0
    kernel[(len(x),)](x, total)
    return total

assert total_of(x) == 8

# --- another kernel clears it
@triton.jit
def kernel(x_ptr, total_ptr):
    tl.atomic_add(total_ptr, tl.load(x_ptr + tl.program_id(0)))

@triton.jit
def clear(total_ptr):
    tl.store(total_ptr, 0.0)

def total_of(x):
    total = x.new_empty(1)
    clear[(1,)](total)
    kernel[(len(x),)](x, total)
    return total

assert total_of(x) == 8

# --- a hook clears it [not run]
@triton.autotune([triton.Config({}, pre_hook=lambda args: args["total_ptr"].zero_())], key=[])
@triton.jit
def kernel(x_ptr, total_ptr):
    tl.atomic_add(total_ptr, tl.load(x_ptr + tl.program_id(0)))

def total_of(x):
    total = x.new_empty(1)
    kernel[(len(x),)](x, total)
    return total

assert total_of(x) == 8

# --- the kernel clears it
@triton.jit
def kernel(x_ptr, total_ptr):
    tl.store(total_ptr, 0.0)
    tl.atomic_add(total_ptr, tl.sum(tl.load(x_ptr + tl.arange(0, 8))))

def total_of(x):
    total = x.new_empty(1)
    kernel[(1,)](x, total)
    return total

assert total_of(x) == 8

# --- some programs skip their row
@triton.jit
def kernel(x_ptr, parts_ptr, rows, share, N: tl.constexpr):
    first = tl.program_id(0) * share
    if first >= rows:
        return
    i = tl.arange(0, N)
    tl.store(parts_ptr + tl.program_id(0) * N + i, tl.load(x_ptr + first * N + i))  # warning: triton-uninitialized-output: do not store their row

def total(x, programs):
    parts = torch.empty((programs, 64), device=x.device)
    kernel[(programs,)](x, parts, len(x), triton.cdiv(len(x), programs), N=64)
    return parts.sum(0)

# --- the skipped rows are zero
@triton.jit
def kernel(x_ptr, parts_ptr, rows, share, N: tl.constexpr):
    first = tl.program_id(0) * share
    if first >= rows:
        return
    i = tl.arange(0, N)
    tl.store(parts_ptr + tl.program_id(0) * N + i, tl.load(x_ptr + first * N + i))

def total(x, programs):
    parts = torch.zeros((programs, 64), device=x.device)
    kernel[(programs,)](x, parts, len(x), triton.cdiv(len(x), programs), N=64)
    return parts.sum(0)

# --- the skipped rows are cut off
@triton.jit
def kernel(x_ptr, parts_ptr, rows, share, N: tl.constexpr):
    first = tl.program_id(0) * share
    if first >= rows:
        return
    i = tl.arange(0, N)
    tl.store(parts_ptr + tl.program_id(0) * N + i, tl.load(x_ptr + first * N + i))

def total(x, programs):
    parts = torch.empty((programs, 64), device=x.device)
    kernel[(programs,)](x, parts, len(x), triton.cdiv(len(x), programs), N=64)
    return parts[: len(x)].sum(0)

# --- it is allocated only if the caller passes none [not run]
@triton.jit
def kernel(x_ptr, total_ptr):
    tl.atomic_add(total_ptr, tl.load(x_ptr + tl.program_id(0)))  # error: triton-uninitialized-output

def total_of(x, total=None):
    if total is None:
        total = torch.empty(1, device=x.device)
    kernel[(len(x),)](x, total)
    return total
