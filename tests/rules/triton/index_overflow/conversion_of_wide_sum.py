# Model-labelled.
import triton
import triton.language as tl

@triton.jit
def clear(x_ptr, batch_stride, head_stride):
    offset = (tl.program_id(0).to(tl.int64) * batch_stride + tl.program_id(1) * head_stride).to(tl.int64)
    tl.store(x_ptr + offset, 0)

def run(x):
    clear[(x.shape[0], x.shape[1])](x, x.stride(0), x.stride(1))
