# The store that ignores the head is enabled only by a caller that asserts a single head.
# Model-labelled: triton 3.6.0, kernel compiled for cuda sm_80; launch by reading.

# --- valid
import torch
import triton
import triton.language as tl


@triton.jit
def best(scores_ptr, out_ptr, total_ptr, rows, WITH_TOTAL: tl.constexpr):
    row = tl.program_id(0)
    head = tl.program_id(1)
    x = tl.load(scores_ptr + (head * rows + row) * 64 + tl.arange(0, 64))
    tl.store(out_ptr + head * rows + row, tl.max(x, 0))
    if WITH_TOTAL:
        tl.store(total_ptr + row, tl.sum(x, 0))  # assumed: callers-launch-one-block


def make_total(scores):
    assert scores.shape[0] == 1, "a total exists for a single head only"
    return torch.empty(scores.shape[1], device=scores.device)


def reduce_scores(scores, out, total=None):
    heads, rows, _ = scores.shape
    best[(rows, heads)](scores, out, out if total is None else total, rows, WITH_TOTAL=total is not None)


def summarize(scores, out):
    total = make_total(scores)
    reduce_scores(scores, out, total)
    return total
