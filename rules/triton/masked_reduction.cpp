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
    "Masked-off elements of a load change the result of a reduction.",
    R"text(
The masked-off elements of a load get the value of `other`, which in practice is 0 if it is omitted.
They still take part in all later arithmetic. Reported:

- a padding of 0 that reaches `max`, `min`, `argmax` or `argmin` of loaded data. For example, the
  minimum of positive values becomes 0;
- a non-zero padding that reaches `sum`, such as `0 - mean` or `exp(0)`.

Not reported:

- padding that `tl.where` replaces, or that is multiplied by 0;
- the maximum of absolute values, or of values that are used as offsets;
- a maximum that is only subtracted from its own block, as in softmax;
- a maximum that is used like a length or a scale: as a loop bound, in a product or a quotient, or
  in a comparison with a limit;
- `min(x) >= 0` and `maximum(max(x), 0)`, which extra zeros do not change;
- a reduction along an axis that is not masked;
- sizes that fill the block, so that nothing is masked off.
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
