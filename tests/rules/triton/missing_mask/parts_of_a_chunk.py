# Model-labelled.
import triton
import triton.language as tl

@triton.jit
def weigh(k_ptr, a_ptr, out_ptr, part, CHUNK: tl.constexpr, PART: tl.constexpr):
    lanes = tl.arange(0, PART)
    total = tl.zeros([PART], tl.float32)
    for j in range(0, part):
        column = j * PART + lanes
        weights = tl.load(a_ptr + tl.program_id(0) * CHUNK + column, mask=column < CHUNK, other=0.0)
        total += weights * tl.load(k_ptr + tl.program_id(0) * CHUNK + column)
    tl.store(out_ptr + tl.program_id(0) * PART + lanes, total)

def run(k, a, out, part, chunks, chunk):
    weigh[(chunks,)](k, a, out, part, chunk, min(16, chunk))
