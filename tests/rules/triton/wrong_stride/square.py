# Model-labelled.
import triton
import triton.language as tl

@triton.jit
def row_sums(a_ptr, y_ptr, n, row_stride, column_stride, BLOCK: tl.constexpr):
    i = tl.program_id(0)
    j = tl.arange(0, BLOCK)
    row = tl.load(a_ptr + i * row_stride + j * column_stride, mask=j < n, other=0.0)
    tl.store(y_ptr + i, tl.sum(row))

def degrees(adjacency):
    n = adjacency.size(0)
    y = adjacency.new_empty(n)
    row_sums[(n,)](adjacency, y, n, adjacency.stride(0), adjacency.stride(1), triton.next_power_of_2(n))
    return y
