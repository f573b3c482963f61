#include "analyzer/analyses/initialisation/accumulators.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_uninitialized_output {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const auto& found : analysis.results<analyses::find_unwritten_accumulators>()) {
    Finding& finding = findings.emplace_back(
        Finding{concat("`atomic_", found.function, "` updates `", found.buffer,
                       "`, which nothing has written"),
                {found.update, "builds on whatever the memory held"},
                {{found.allocation, "leaves the memory as it was"}},
                is_one_of(found.function, "max min") ? "allocate it with `torch.full`"
                                                     : "allocate it with `torch.zeros`"});
    label_launch(analysis.kernel, finding);
  }
}

} // namespace

extern const Rule definition{
    "triton-uninitialized-output",
    Severity::Error,
    "A kernel accumulates into a tensor that nothing has written.",
    R"text(
`torch.empty` gives memory as it was left. That is often 0 in a small test, and the result of an
earlier step in a real run. Reported: an atomic sum, maximum or minimum into such a tensor, where
the function that launches the kernel has allocated it and done no more than measure it.

Not reported: a tensor that the kernel also stores to; an update under a flag; an autotuner with a
hook or with `reset_to_zero`.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, total_ptr):
    tl.atomic_add(total_ptr, tl.load(x_ptr + tl.program_id(0)))

def total_of(x):
    total = x.new_empty(1)
    kernel[(len(x),)](x, total)
    return total
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, total_ptr):
    tl.atomic_add(total_ptr, tl.load(x_ptr + tl.program_id(0)))

def total_of(x):
    total = x.new_zeros(1)
    kernel[(len(x),)](x, total)
    return total
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::triton_uninitialized_output
