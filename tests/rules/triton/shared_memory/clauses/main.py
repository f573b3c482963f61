# Ran on Triton 3.6.0: for sm_86, such a loop compiles to 131072 bytes with five stages, and 98304 with four.
import torch
import triton
import triton.language as tl

@triton.jit
def step(a, b, start, B: tl.constexpr):
    i, k = tl.arange(0, B), tl.arange(0, 64)
    x = tl.load(a + i[:, None] * 1024 + start + k[None, :])
    return x, tl.load(b + (start + k[:, None]) * B + i[None, :])

a = torch.ones(128, 1024, dtype=torch.float16, device="cuda")
b = torch.ones(1024, 128, dtype=torch.float16, device="cuda")
c = torch.empty(128, 128, device="cuda")

# --- five stages [not run]
@triton.jit
def product(a, b, c, B: tl.constexpr):
    total = tl.zeros((B, B), tl.float32)
    for start in range(0, 1024, 64):
        x, y = step(a, b, start, B)
        total += tl.dot(x, y)  # note: triton-shared-memory: at least 131072 bytes of shared memory, and `sm_86` has 101376
    tl.store(c + tl.arange(0, B)[:, None] * B + tl.arange(0, B)[None, :], total)

product[(1,)](a, b, c, B=128, num_stages=5)

# --- four stages, and stages that are not known [not run]
@triton.jit
def product(a, b, c, B: tl.constexpr):
    total = tl.zeros((B, B), tl.float32)
    for start in range(0, 1024, 64):
        x, y = step(a, b, start, B)
        total += tl.dot(x, y)
    tl.store(c + tl.arange(0, B)[:, None] * B + tl.arange(0, B)[None, :], total)

product[(1,)](a, b, c, B=128, num_stages=4)

def run(stages):
    product[(1,)](a, b, c, B=128, num_stages=stages)

# --- one config of the autotuner [not run]
@triton.autotune([triton.Config({"B": 64}, num_stages=5), triton.Config({"B": 128}, num_stages=6)], key=[])
@triton.jit
def product(a, b, c, B: tl.constexpr):
    total = tl.zeros((B, B), tl.float32)
    for start in range(0, 1024, 64):
        x, y = step(a, b, start, B)
        total += tl.dot(x, y)  # note: triton-shared-memory: `num_stages=6`
    tl.store(c + tl.arange(0, B)[:, None] * B + tl.arange(0, B)[None, :], total)

product[(1,)](a, b, c)

# --- a loop with stages of its own [not run]
@triton.jit
def product(a, b, c, B: tl.constexpr):
    total = tl.zeros((B, B), tl.float32)
    for start in tl.range(0, 1024, 64, num_stages=2):
        x, y = step(a, b, start, B)
        total += tl.dot(x, y)
    tl.store(c + tl.arange(0, B)[:, None] * B + tl.arange(0, B)[None, :], total)

product[(1,)](a, b, c, B=128, num_stages=5)
