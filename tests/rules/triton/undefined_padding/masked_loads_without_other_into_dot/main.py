# Both operands of `tl.dot` are masked along the inner axis with no `other`, so the product takes
# in lanes that the language leaves undefined. Model-labelled.

import torch
import triton
import triton.language as tl

# --- the hazard [not run]
@triton.jit
def gram_kernel(left, right, gram, depth, SIDE: tl.constexpr, STEP: tl.constexpr):
    edge = tl.arange(0, SIDE)
    total = tl.zeros((SIDE, SIDE), dtype=tl.float32)
    for start in range(0, depth, STEP):
        inner = start + tl.arange(0, STEP)
        real = inner < depth
        first = tl.load(left + edge[:, None] * depth + inner[None, :], mask=real[None, :])  # note: triton-undefined-padding
        second = tl.load(right + inner[:, None] * SIDE + edge[None, :], mask=real[:, None])  # note: triton-undefined-padding
        total += tl.dot(first, second)
    tl.store(gram + edge[:, None] * SIDE + edge[None, :], total)


def small_product(left, right):
    assert left.shape[0] == right.shape[1] == 32 and left.shape[1] == right.shape[0]
    gram = left.new_empty(32, 32)
    gram_kernel[(1,)](left.contiguous(), right.contiguous(), gram, left.shape[1], SIDE=32, STEP=16)
    return gram

# --- without it [not run]
@triton.jit
def gram_kernel(left, right, gram, depth, SIDE: tl.constexpr, STEP: tl.constexpr):
    edge = tl.arange(0, SIDE)
    total = tl.zeros((SIDE, SIDE), dtype=tl.float32)
    for start in range(0, depth, STEP):
        inner = start + tl.arange(0, STEP)
        real = inner < depth
        first = tl.load(left + edge[:, None] * depth + inner[None, :], mask=real[None, :], other=0.0)
        second = tl.load(right + inner[:, None] * SIDE + edge[None, :], mask=real[:, None], other=0.0)
        total += tl.dot(first, second)
    tl.store(gram + edge[:, None] * SIDE + edge[None, :], total)


def small_product(left, right):
    assert left.shape[0] == right.shape[1] == 32 and left.shape[1] == right.shape[0]
    gram = left.new_empty(32, 32)
    gram_kernel[(1,)](left.contiguous(), right.contiguous(), gram, left.shape[1], SIDE=32, STEP=16)
    return gram
