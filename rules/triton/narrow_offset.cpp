#include "analyzer/analyses/ranges/narrow_offsets.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_narrow_offset {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const auto& offsets = analysis.results<analyses::find_narrow_offsets>();
  const auto first = std::ranges::find_if(offsets, [](const auto& one) { return !one.overflow; });
  if (first == offsets.end())
    return;
  Finding& finding = findings.emplace_back(
      Finding{.message = concat("this offset is computed in 32 bits, so it wraps once `",
                                first->buffer, "` spans 2^31 elements"),
              .primary = {first->product, "computed in 32 bits"},
              .labels = {{first->access, "used here"}, {first->wide_sibling, "this one has 64"}},
              .help = "convert the id with `.to(tl.int64)` before multiplying",
              .topic = topic_of(analysis.kernel)});
  prefer_launches(analysis.kernel, finding);
}

} // namespace

extern const Rule definition{
    "triton-narrow-offset",
    Severity::Note,
    "An offset is computed in 32 bits, and wraps for a large tensor.",
    R"text(
Ids, lanes and integer arguments below 2^31 are int32, and so are their products. A program id times
a stride wraps at 2^31 elements, which is 4 GiB of bfloat16. Each kernel is reported once.

`triton-index-overflow` reports the same where the sizes are known.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    row = tl.program_id(0)
    tl.store(x_ptr + row * stride, 0)

def clear_first_column(x):
    kernel[(len(x),)](x, x.stride(0))
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    row = tl.program_id(0).to(tl.int64)
    tl.store(x_ptr + row * stride, 0)

def clear_first_column(x):
    kernel[(len(x),)](x, x.stride(0))
)code",
    nullptr,
    check_kernel,
    hazards,
};

} // namespace kernlint::rules::triton_narrow_offset
