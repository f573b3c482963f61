# The autotuner's trial runs all add into the histogram, and nothing clears it before the real run.
# Ran on triton 3.6.0.
# With the fault: compiles; interpreter: wrong result (mismatched elements: 8 / 8, largest
# difference 100)
# See https://github.com/triton-lang/triton/issues/4217

import torch
import triton
import triton.language as tl

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


# --- faulty
@triton.autotune(
    configs=[triton.Config({"BLOCK": 64}), triton.Config({"BLOCK": 256})],
    key=["n_tokens"],
)
@triton.jit
def expert_count_kernel(expert_ptr, counts_ptr, n_tokens, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offs < n_tokens
    expert = tl.load(expert_ptr + offs, mask=mask, other=0)
    tl.atomic_add(counts_ptr + expert, 1, mask=mask)  # error: triton-autotune-inplace


def expert_counts(experts, n_experts):
    counts = torch.zeros(n_experts, dtype=torch.int32, device=experts.device)
    n_tokens = experts.numel()
    expert_count_kernel[lambda meta: (triton.cdiv(n_tokens, meta["BLOCK"]),)](experts, counts, n_tokens)
    return counts


if __name__ == "__main__":
    experts = torch.randint(0, 8, (300,), device=DEVICE)
    torch.testing.assert_close(expert_counts(experts, 8), torch.bincount(experts, minlength=8).int())


# --- repaired
@triton.autotune(
    configs=[triton.Config({"BLOCK": 64}), triton.Config({"BLOCK": 256})],
    key=["n_tokens"],
    reset_to_zero=["counts_ptr"],
)
@triton.jit
def expert_count_kernel(expert_ptr, counts_ptr, n_tokens, BLOCK: tl.constexpr):
    offs = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offs < n_tokens
    expert = tl.load(expert_ptr + offs, mask=mask, other=0)
    tl.atomic_add(counts_ptr + expert, 1, mask=mask)


def expert_counts(experts, n_experts):
    counts = torch.zeros(n_experts, dtype=torch.int32, device=experts.device)
    n_tokens = experts.numel()
    expert_count_kernel[lambda meta: (triton.cdiv(n_tokens, meta["BLOCK"]),)](experts, counts, n_tokens)
    return counts


if __name__ == "__main__":
    experts = torch.randint(0, 8, (300,), device=DEVICE)
    torch.testing.assert_close(expert_counts(experts, 8), torch.bincount(experts, minlength=8).int())
