#include "analyzer/analyses/padding/reductions.h"
#include "rules/rule.h"
#include "rules/triton/vocabulary.h"

namespace kernlint::rules::triton_masked_reduction {
namespace {

using Function = ir::Reduce::Function;

Finding describe(const analyses::PaddedReduction& reduction) {
  const bool is_maximum =
      reduction.function == Function::Max || reduction.function == Function::ArgMax;
  const std::string_view held = reduction.value == 0 ? "0" : "a value other than 0";
  return {concat("the lanes that the mask turns off hold ", held, ", which enters this `",
                 reduction.name, '`'),
          {reduction.span, "reduces the padding too"},
          {{reduction.origin, "they get that value here"}},
          reduction.function == Function::Sum
              ? "reset them first, with `tl.where(mask, x, 0.0)`"
              : concat("load with `other=", is_maximum ? "-" : "", "float(\"inf\")`")};
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  for (const auto& reduction : analysis.results<analyses::find_padded_reductions>())
    label_launch(analysis.kernel, findings.emplace_back(describe(reduction)));
}

} // namespace

extern const Rule definition{
    "triton-masked-reduction",
    Severity::Warning,
    "Lanes that a mask turns off change the result of a reduction.",
    R"text(
Such lanes hold `other`, which is 0 in practice if it is left out, and they take part in all later
arithmetic. Reported: 0 that enters `max`, `min`, `argmax` or `argmin` of loaded data; and a value
other than 0, such as `0 - mean` or `exp(0)`, that enters `sum`.

Not reported: lanes that `tl.where` resets, or that are multiplied by 0; `max` of magnitudes; a
maximum that only shifts its own block, or ends a loop; one that is multiplied, divided or held
against a bound, as lengths and scales are; one of values that serve as offsets; `min(x) >= 0`;
`maximum(max(x), 0)`; a reduction along another axis; sizes that leave no padding.
)text",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n)
    tl.store(y_ptr, tl.min(x, axis=0))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, x.new_empty(1), 1000, BLOCK=1024)
)code",
    R"code(
import torch
import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, y_ptr, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + i, mask=i < n, other=float("inf"))
    tl.store(y_ptr, tl.min(x, axis=0))

x = torch.ones(1000, device="cuda")
kernel[(1,)](x, x.new_empty(1), 1000, BLOCK=1024)
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::triton_masked_reduction
