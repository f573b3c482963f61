# Model-labelled.
import torch
import triton
import triton.language as tl

# --- a lock around the update [not run]
@triton.jit
def kernel(x_ptr, total_ptr, lock_ptr):
    x = tl.load(x_ptr + tl.program_id(0))
    while tl.atomic_cas(lock_ptr, 0, 1) == 1:
        pass
    tl.store(total_ptr, tl.load(total_ptr) + x)  # assumed: exchange-is-a-lock
    tl.atomic_xchg(lock_ptr, 0)

def total(x, out, lock):
    kernel[(x.shape[0],)](x, out, lock)

# --- a number of splits that the caller chooses [not run]
@triton.jit
def kernel(x_ptr, out_ptr):
    row = tl.program_id(0)
    part = tl.load(x_ptr + row * 8 + tl.program_id(1))
    tl.store(out_ptr + row, part)  # assumed: argument-extent-is-one

def reduce(x, out, splits):
    kernel[(x.shape[0], splits)](x, out)
