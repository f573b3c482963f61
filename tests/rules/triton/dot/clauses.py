import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- ranks
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([2, 16, 16], tl.float32)
    b = tl.zeros([16, 16], tl.float32)
    tl.store(x_ptr, tl.sum(tl.dot(a, b)))  # error: triton-dot

kernel[(1,)](x, 1000, B=32)

# --- inner sizes
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([16, 32], tl.float32)
    b = tl.zeros([16, 16], tl.float32)
    tl.store(x_ptr, tl.sum(tl.dot(a, b)))  # error: triton-dot

kernel[(1,)](x, 1000, B=32)

# --- dtypes
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([16, 16], tl.float32)
    b = tl.zeros([16, 16], tl.float16)
    tl.store(x_ptr, tl.sum(tl.dot(a, b)))  # error: triton-dot

kernel[(1,)](x, 1000, B=32)

# --- wide integers
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([16, 16], tl.int32)
    b = tl.zeros([16, 16], tl.int32)
    tl.store(x_ptr, tl.sum(tl.dot(a, b)))  # error: triton-dot

kernel[(1,)](x, 1000, B=32)

# --- a small inner size [triton==3.6.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([16, 4], tl.float16)
    b = tl.zeros([4, 16], tl.float16)
    tl.store(x_ptr, tl.sum(tl.dot(a, b)))  # error: triton-dot

kernel[(1,)](x, 1000, B=32)

# --- an inner size of 16 for bytes
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([16, 16], tl.int8)
    b = tl.zeros([16, 16], tl.int8)
    tl.store(x_ptr, tl.sum(tl.dot(a, b)))  # error: triton-dot

kernel[(1,)](x, 1000, B=32)

# --- the shape of the accumulator
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([16, 16], tl.float32)
    b = tl.zeros([16, 16], tl.float32)
    tl.store(x_ptr, tl.sum(tl.dot(a, b, tl.zeros([32, 16], tl.float32))))  # error: triton-dot

kernel[(1,)](x, 1000, B=32)

# --- the dtype of the accumulator
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([16, 16], tl.float32)
    b = tl.zeros([16, 16], tl.float32)
    tl.store(x_ptr, tl.sum(tl.dot(a, b, tl.zeros([16, 16], tl.float16))))  # error: triton-dot

kernel[(1,)](x, 1000, B=32)

# --- a result of bfloat16
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([16, 16], tl.float16)
    b = tl.zeros([16, 16], tl.float16)
    tl.store(x_ptr, tl.sum(tl.dot(a, b, out_dtype=tl.bfloat16)))  # error: triton-dot

kernel[(1,)](x, 1000, B=32)

# --- 8 for float32 in a later release [triton==3.8.0]
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([16, 8], tl.float32)
    b = tl.zeros([8, 16], tl.float32)
    tl.store(x_ptr, tl.sum(tl.dot(a, b)))

kernel[(1,)](x, 1000, B=32)

# --- small outer sizes
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([2, 16], tl.float32)
    b = tl.zeros([16, 4], tl.float32)
    tl.store(x_ptr, tl.sum(tl.dot(a, b)))

kernel[(1,)](x, 1000, B=32)

# --- a conversion by reference
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    a = tl.zeros([16, 16], tl.float16)
    b = tl.zeros([16, 16], tl.float32).to(a.dtype)
    tl.store(x_ptr, tl.sum(tl.dot(a, b)))

kernel[(1,)](x, 1000, B=32)

# --- a short inner axis on Intel's GPUs [not run]
import intel_extension_for_pytorch

@triton.jit
def kernel(x_ptr):
    a = tl.zeros((16, 8), tl.float32)
    tl.store(x_ptr, tl.sum(tl.dot(a, tl.trans(a))))

kernel[(1,)](x.to("xpu"))

# --- a float16 accumulator in a later release [triton==3.8.0]
@triton.jit
def kernel(a, b, c):
    i = tl.arange(0, 32)
    o = i[:, None] * 32 + i[None, :]
    acc = tl.zeros((32, 32), tl.float16)
    acc = tl.dot(tl.load(a + o), tl.load(b + o), acc)
    tl.store(c + o, acc)

a = torch.rand(32, 32, device="cuda", dtype=torch.float16)
kernel[(1,)](a, a.clone(), a.clone())

# --- an operand that an old release transposes [not run]
@triton.jit
def kernel(x_ptr):
    a = tl.zeros((16, 64), tl.float16)
    tl.store(x_ptr, tl.sum(tl.dot(a, a, trans_b=True)))  # assumed: code-for-another-release

kernel[(1,)](x)

# --- a tile that is halved after each failure [not run]
TILE = 64

@triton.jit
def kernel(x_ptr, B: tl.constexpr):
    a = tl.zeros((B, B), tl.float16)
    tl.store(x_ptr, tl.sum(tl.dot(a, a)))

def run():
    global TILE
    try:
        kernel[(1,)](x, TILE)  # assumed: retries-end-early
    except triton.OutOfResources:
        TILE = TILE // 2

run(), run(), run(), run()
