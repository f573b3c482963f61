# A running offset starts as int32 and is increased by an int64 length in the loop.
# Ran on triton 3.6.0.
# With the fault: CompilationError: AssertionError('Loop-carried variable position has initial type
# int32 but is re-assigned to int64 in loop! Please make sure that the type stays consistent.')
# (the interpreter accepts it)

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def starts_kernel(lengths_ptr, starts_ptr, n_seqs):
    position = 0
    for i in range(n_seqs):
        tl.store(starts_ptr + i, position)
        position += tl.load(lengths_ptr + i)  # error: triton-type-change


if __name__ == "__main__":
    lengths = torch.tensor([3, 9, 4, 7], dtype=torch.int64, device=DEVICE)
    starts = torch.empty_like(lengths)
    starts_kernel[(1,)](lengths, starts, 4)
    torch.testing.assert_close(starts, lengths.cumsum(0) - lengths)


# --- repaired
@triton.jit
def starts_kernel(lengths_ptr, starts_ptr, n_seqs):
    position = tl.zeros((), dtype=tl.int64)
    for i in range(n_seqs):
        tl.store(starts_ptr + i, position)
        position += tl.load(lengths_ptr + i)


if __name__ == "__main__":
    lengths = torch.tensor([3, 9, 4, 7], dtype=torch.int64, device=DEVICE)
    starts = torch.empty_like(lengths)
    starts_kernel[(1,)](lengths, starts, 4)
    torch.testing.assert_close(starts, lengths.cumsum(0) - lengths)
