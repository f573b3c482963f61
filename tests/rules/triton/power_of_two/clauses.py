import torch
import triton
import triton.language as tl

x = torch.ones(1000, device="cuda")

# --- a literal
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, 24), 0.0)  # error: triton-power-of-two

kernel[(1,)](x, 1000, B=32)

# --- a shape
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, tl.sum(tl.zeros([B, 3], tl.float32)))  # error: triton-power-of-two

kernel[(1,)](x, 1000, B=32)

# --- too many elements
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr, tl.sum(tl.zeros([2048, 1024], tl.float32)))  # error: triton-power-of-two

kernel[(1,)](x, 1000, B=32)

# --- a field of an object
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)  # error: triton-power-of-two

class Layer:
    def __init__(self, width):
        self.width = width

    def run(self):
        kernel[(1,)](x, 1000, B=self.width)

Layer(48).run()

# --- through ctx
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, B), n)  # error: triton-power-of-two

class Op(torch.autograd.Function):
    @staticmethod
    def forward(ctx, y):
        ctx.size = y.shape[0]
        return y.clone()

    @staticmethod
    def backward(ctx, dy):
        kernel[(1,)](x, 1000, B=ctx.size)
        return dy

Op.apply(torch.ones(48, requires_grad=True)).sum().backward()

# --- a range that starts above 0
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(3, 19), 0.0)

kernel[(1,)](x, 1000, B=32)

# --- a constexpr that is no shape
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + B, 0.0)

kernel[(1,)](x, 1000, B=33)

# --- a dead arm
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    if B > 64:
        tl.store(x_ptr + tl.arange(0, 24), 0.0)

kernel[(1,)](x, 1000, B=32)

# --- an odd multiple of a size that is not known
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, 3 * B), 0.0)  # error: triton-power-of-two

kernel[(1,)](x, 1000, B=int(str(32).strip()))

# --- an even multiple, and a sum
@triton.jit
def kernel(x_ptr, n, B: tl.constexpr):
    tl.store(x_ptr + tl.arange(0, 4 * B), 0.0)
    tl.store(x_ptr + tl.arange(0, 3 * B + 32), 0.0)

kernel[(1,)](x, 1000, B=int(str(32).strip()))
