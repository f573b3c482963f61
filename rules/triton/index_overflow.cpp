#include "analyzer/analyses/ranges/narrow_offsets.h"
#include "rules/common/overflow.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_index_overflow {
namespace {

constexpr std::string_view help = "convert the id with `.to(tl.int64)` before multiplying";

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  const std::size_t earlier = findings.size();
  report_overflows(triton_words, help, analysis, findings);
  if (findings.size() > earlier)
    return;
  const auto& offsets = analysis.results<analyses::find_narrow_offsets>();
  for (const analyses::NarrowOffset& offset : offsets) {
    if (offset.late_widening && !offset.overflow)
      findings.push_back(
          {.message = "this offset is converted to 64 bits only after it was multiplied in 32",
           .primary = {offset.product, "wraps at 2^31"},
           .labels = {{offset.late_widening, "the conversion comes too late"},
                      {offset.access, "used as an index here"}},
           .help = std::string(help),
           .cause = offset.product,
           .topic = topic_of(analysis.kernel)});
  }
  const auto first =
      std::ranges::find_if(offsets, [](const auto& one) { return one.overflow.has_value(); });
  if (first == offsets.end())
    return;
  Finding& finding =
      findings.emplace_back(Finding{concat("this offset reaches ", *first->overflow,
                                           " in the last program, which overflows int32"),
                                    {first->product, "computed in 32 bits"},
                                    {{first->access, "used as an index here"}},
                                    std::string(help)});
  label_launch(analysis.kernel, finding);
}

} // namespace

extern const Rule definition{
    "triton-index-overflow",
    Severity::Warning,
    "An offset overflows 32 bits for the sizes that the program uses, or is converted to 64 bits "
    "too late.",
    R"text(
Program ids, `tl.arange` values and small integer arguments are int32, and so are their products. An
offset of 2^31 or more wraps to a negative number, so the access goes to memory before the tensor.

If the sizes are unknown, this rule reports only a product with a stride that is converted to int64
afterwards, as in `(row * stride).to(tl.int64)`. The conversion shows that large tensors are
expected, but the product has already overflowed. Other 32-bit offsets are reported by
`triton-narrow-offset`, in the `hazards` group.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    row = tl.program_id(0)
    tl.store(x_ptr + row * stride, 0)

x = torch.empty(20000, 131072, dtype=torch.int8, device="cuda")
kernel[(20000,)](x, x.stride(0))
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    row = tl.program_id(0).to(tl.int64)
    tl.store(x_ptr + row * stride, 0)

x = torch.empty(20000, 131072, dtype=torch.int8, device="cuda")
kernel[(20000,)](x, x.stride(0))
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::triton_index_overflow
