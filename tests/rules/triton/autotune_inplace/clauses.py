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
