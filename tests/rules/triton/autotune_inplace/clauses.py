import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- through a callee
@triton.jit
def bump(p):
    tl.store(p, tl.load(p) + 1)  # error: triton-autotune-inplace

@triton.autotune([triton.Config({"B": 32}), triton.Config({"B": 64})], key=["n"])
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    bump(x_ptr)

kernel[(1,)](x, 1000)
assert x[0] == 2

# --- an atomic sum
@triton.autotune([triton.Config({"B": 32}), triton.Config({"B": 64})], key=["n"])
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.atomic_add(x_ptr, 1.0)  # error: triton-autotune-inplace

kernel[(1,)](x, 1000)
assert x[0] == 2

# --- restored
@triton.autotune([triton.Config({"B": 32}), triton.Config({"B": 64})], key=["n"], restore_value=["x_ptr"])
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.atomic_add(x_ptr, 1.0)

kernel[(1,)](x, 1000)
assert x[0] == 2

# --- a clamp
@triton.autotune([triton.Config({"B": 32}), triton.Config({"B": 64})], key=["n"])
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, tl.maximum(tl.load(x_ptr), 2.0))

kernel[(1,)](x, 1000)
assert x[0] == 2

# --- written first
@triton.autotune([triton.Config({"B": 32}), triton.Config({"B": 64})], key=["n"])
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, 1.0)
    tl.store(x_ptr, tl.load(x_ptr) + 1)

kernel[(1,)](x, 1000)
assert x[0] == 2

# --- one config
@triton.autotune([triton.Config({"B": 32})], key=["n"])
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.atomic_add(x_ptr, 1.0)

kernel[(1,)](x, 1000)
assert x[0] == 2

# --- either of two tensors is reset
@triton.autotune(
    [triton.Config({"B": 64}), triton.Config({"B": 128})], key=[], reset_to_zero=["out_ptr"]
)
@triton.jit
def kernel(out_ptr, B: tl.constexpr):
    tl.atomic_add(out_ptr, 1.0)

def count(given=None):
    out = torch.zeros(1, device="cuda") if given is None else given.fill_(0)
    kernel[(1,)](out)

count()

# --- the first iteration skips the read
@triton.autotune([triton.Config({"B": 128}), triton.Config({"B": 256})], key=["n"])
@triton.jit
def kernel(x, out, n, K, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    for j in range(K):
        v = tl.load(x + j * n + i, mask=i < n)
        if j > 0:
            v += tl.load(out + i, mask=i < n)
        tl.store(out + i, v, mask=i < n)

def f(x):
    K, n = x.shape
    out = torch.empty(n, device="cuda")
    kernel[lambda m: (triton.cdiv(n, m["B"]),)](x, out, n, K)
    return out

assert f(torch.ones(3, 100, device="cuda"))[0] == 3

# --- a mask turns off the first read
@triton.autotune([triton.Config({"B": 128}), triton.Config({"B": 256})], key=["n"])
@triton.jit
def kernel(x, out, n, K, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    for j in range(K):
        prev = tl.load(out + i, mask=(i < n) & (j > 0), other=0.0)
        tl.store(out + i, prev + tl.load(x + j * n + i, mask=i < n), mask=i < n)

def f(x):
    K, n = x.shape
    out = torch.empty(n, device="cuda")
    kernel[lambda m: (triton.cdiv(n, m["B"]),)](x, out, n, K)

f(torch.ones(3, 100, device="cuda"))

# --- an atomic that adds 0
@triton.autotune([triton.Config({"B": 128}), triton.Config({"B": 256})], key=["n"])
@triton.jit
def kernel(x, flag, out, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    while tl.atomic_add(flag, 0) == 0:
        pass
    tl.store(out + i, tl.load(x + i, mask=i < n), mask=i < n)

def f(x, flag, out):
    n = x.numel()
    kernel[lambda m: (triton.cdiv(n, m["B"]),)](x, flag, out, n)

f(x, torch.ones(1, dtype=torch.int32, device="cuda"), x.clone())

# --- a product with a test
@triton.autotune([triton.Config({"B": 128}), triton.Config({"B": 256})], key=["n"])
@triton.jit
def kernel(x, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    v = tl.load(x + i, mask=i < n)
    tl.store(x + i, v * (v > 0), mask=i < n)

def f(x):
    n = x.numel()
    kernel[lambda m: (triton.cdiv(n, m["B"]),)](x, n)

f(x)
assert x[0] == 1

# --- exclusive or [not run]
@triton.autotune([triton.Config({"B": 128}), triton.Config({"B": 256})], key=["n"])
@triton.jit
def kernel(x, n, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(x + i, tl.load(x + i, mask=i < n) ^ 255, mask=i < n)  # error: triton-autotune-inplace

def f(x):
    n = x.numel()
    kernel[lambda m: (triton.cdiv(n, m["B"]),)](x, n)
