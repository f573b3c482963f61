# The accumulator starts as the scalar 0.0 and becomes a block inside the loop.
# Ran on triton 3.6.0.
# With the fault: CompilationError: AssertionError("Loop-carried variable total has initial type
# fp32 but is re-assigned to <['32'], fp32> in loop! Please make sure that the type stays
# consistent.") (the interpreter accepts it)

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def bag_mean_kernel(table_ptr, ids_ptr, out_ptr, bag_size, dim, BLOCK: tl.constexpr):
    bag = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    mask = cols < dim
    total = 0.0
    for i in range(bag_size):
        token = tl.load(ids_ptr + bag * bag_size + i)
        total += tl.load(table_ptr + token * dim + cols, mask=mask, other=0.0)  # error: triton-type-change
    tl.store(out_ptr + bag * dim + cols, total / bag_size, mask=mask)


def bag_mean(table, ids):
    bags, bag_size = ids.shape
    dim = table.shape[1]
    out = table.new_empty(bags, dim)
    bag_mean_kernel[(bags,)](table, ids, out, bag_size, dim, BLOCK=triton.next_power_of_2(dim))
    return out


if __name__ == "__main__":
    table = torch.randn(30, 20, device=DEVICE)
    ids = torch.randint(0, 30, (4, 5), device=DEVICE)
    torch.testing.assert_close(bag_mean(table, ids), table[ids].mean(1))


# --- repaired
@triton.jit
def bag_mean_kernel(table_ptr, ids_ptr, out_ptr, bag_size, dim, BLOCK: tl.constexpr):
    bag = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    mask = cols < dim
    total = tl.zeros((BLOCK,), dtype=tl.float32)
    for i in range(bag_size):
        token = tl.load(ids_ptr + bag * bag_size + i)
        total += tl.load(table_ptr + token * dim + cols, mask=mask, other=0.0)
    tl.store(out_ptr + bag * dim + cols, total / bag_size, mask=mask)


def bag_mean(table, ids):
    bags, bag_size = ids.shape
    dim = table.shape[1]
    out = table.new_empty(bags, dim)
    bag_mean_kernel[(bags,)](table, ids, out, bag_size, dim, BLOCK=triton.next_power_of_2(dim))
    return out


if __name__ == "__main__":
    table = torch.randn(30, 20, device=DEVICE)
    ids = torch.randint(0, 30, (4, 5), device=DEVICE)
    torch.testing.assert_close(bag_mean(table, ids), table[ids].mean(1))
