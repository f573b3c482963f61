import triton
import triton.language as tl


@triton.jit
def kernel(x_ptr, stride):
    row = tl.program_id(0).to(tl.int64)
    tl.store(x_ptr + row * stride, 0)


def clear_first_column(x):
    kernel[(len(x),)](x, x.stride(0))
