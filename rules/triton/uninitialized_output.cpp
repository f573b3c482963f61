#include "analyzer/analyses/coverage/early_exits.h"
#include "rules/common/initialisation.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_uninitialized_output {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_unwritten_accumulators("allocate it with `torch.zeros`", "allocate it with `torch.full`",
                                analysis, findings);
  for (const analyses::SkippedRow& found : analysis.results<analyses::find_skipped_rows>())
    findings.push_back({.message = concat("some programs do not store their row of `", found.buffer,
                                          "`, but the host reduces all rows"),
                        .primary = {found.store, "a condition on the id skips this"},
                        .labels = {{found.allocation, "starts with no contents"},
                                   {found.reduction, "reads all rows"}},
                        .help = "store in every program, or allocate it with `torch.zeros`",
                        .severity = Severity::Warning});
}

} // namespace

extern const Rule definition{
    "triton-uninitialized-output",
    Severity::Error,
    "A result depends on uninitialized elements of a tensor.",
    R"text(
`torch.empty` does not clear memory. The memory is often 0 in a small test, which hides the bug, and
holds earlier results in a real run. Two cases are reported:

- An error: the kernel does an atomic add, max or min into such a tensor. The launching function
  must have allocated it, and used it only to read properties such as its shape.
- A warning: such a tensor has one row per program, some programs return without storing their row,
  and the host then sums all rows.

Not reported: an atomic update of a tensor that the kernel also stores to, an update that depends on
a flag, and an autotuner with a hook or with `reset_to_zero`.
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
