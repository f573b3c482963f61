# A masked load without `other` feeds `tl.max`, so the padding wins whenever a row is all negative.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: wrong result (mismatched elements: 4 / 4, largest
# difference 1.51)
# See https://github.com/flagos-ai/FlagGems/issues/3716

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def best_score_kernel(scores_ptr, best_ptr, row_stride, n_classes, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    scores = tl.load(scores_ptr + row * row_stride + cols, mask=cols < n_classes)
    tl.store(best_ptr + row, tl.max(scores, axis=0))  # warning: triton-masked-reduction


def best_score(scores):
    n_rows, n_classes = scores.shape
    best = scores.new_empty(n_rows)
    block = triton.next_power_of_2(n_classes)
    best_score_kernel[(n_rows,)](scores, best, scores.stride(0), n_classes, BLOCK=block)
    return best


if __name__ == "__main__":
    log_probs = torch.randn(4, 10, device=DEVICE).log_softmax(1)
    torch.testing.assert_close(best_score(log_probs), log_probs.amax(1))


# --- repaired
@triton.jit
def best_score_kernel(scores_ptr, best_ptr, row_stride, n_classes, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    scores = tl.load(scores_ptr + row * row_stride + cols, mask=cols < n_classes, other=-float("inf"))
    tl.store(best_ptr + row, tl.max(scores, axis=0))


def best_score(scores):
    n_rows, n_classes = scores.shape
    best = scores.new_empty(n_rows)
    block = triton.next_power_of_2(n_classes)
    best_score_kernel[(n_rows,)](scores, best, scores.stride(0), n_classes, BLOCK=block)
    return best


if __name__ == "__main__":
    log_probs = torch.randn(4, 10, device=DEVICE).log_softmax(1)
    torch.testing.assert_close(best_score(log_probs), log_probs.amax(1))
