# A called jit function leaves its search loop with `break`, which Triton does not compile.
# Ran on triton 3.6.0.
# With the fault: UnsupportedLanguageConstruct: unsupported AST node type: Break (the interpreter
# accepts it)
# See https://github.com/triton-lang/triton/issues/3157

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.jit
def find_segment(ends_ptr, n_segments, token):
    segment = 0
    for i in range(n_segments):
        if token < tl.load(ends_ptr + i):
            break  # error: triton-unsupported-python
        segment += 1
    return segment


@triton.jit
def segment_ids_kernel(ends_ptr, out_ptr, n_segments):
    token = tl.program_id(0)
    tl.store(out_ptr + token, find_segment(ends_ptr, n_segments, token))


def segment_ids(ends, n_tokens):
    out = torch.empty(n_tokens, dtype=torch.int32, device=ends.device)
    segment_ids_kernel[(n_tokens,)](ends, out, ends.numel())
    return out


if __name__ == "__main__":
    ends = torch.tensor([2, 5, 6], dtype=torch.int32, device=DEVICE)
    expected = torch.tensor([0, 0, 1, 1, 1, 2], dtype=torch.int32, device=DEVICE)
    torch.testing.assert_close(segment_ids(ends, 6), expected)


# --- repaired
@triton.jit
def find_segment(ends_ptr, n_segments, token):
    segment = 0
    for i in range(n_segments):
        if token >= tl.load(ends_ptr + i):
            segment += 1
    return segment


@triton.jit
def segment_ids_kernel(ends_ptr, out_ptr, n_segments):
    token = tl.program_id(0)
    tl.store(out_ptr + token, find_segment(ends_ptr, n_segments, token))


def segment_ids(ends, n_tokens):
    out = torch.empty(n_tokens, dtype=torch.int32, device=ends.device)
    segment_ids_kernel[(n_tokens,)](ends, out, ends.numel())
    return out


if __name__ == "__main__":
    ends = torch.tensor([2, 5, 6], dtype=torch.int32, device=DEVICE)
    expected = torch.tensor([0, 0, 1, 1, 1, 2], dtype=torch.int32, device=DEVICE)
    torch.testing.assert_close(segment_ids(ends, 6), expected)
