#include "analyzer/frameworks/cuda/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_integer_division {
namespace {

Verdict verdict(const cuda::TruncatedQuotient& fact) {
  return Finding{
      .message = concat("this division of integers drops its fraction before it is converted to `",
                        fact.type, '`'),
      .primary = {fact.quotient, "both operands are integers"},
      .help = concat("write `", fact.type, '(', fact.numerator.text(), ")` to keep the fraction")};
}

} // namespace

extern const Rule definition{
    "cuda-integer-division",
    Severity::Note,
    "Device code divides two integers, and multiplies the quotient by a floating-point number.",
    R"text(
The division drops the fraction before the conversion, so `3 / 2 * 0.5f` is 0.5. The code is right
if one number always divides the other, or if truncation is intended.

Only a quotient of two parameters is reported. Dividing an index, as in `i / width`, usually
computes a coordinate and is meant to truncate.
)text",
    R"code(
__global__ void stretch(float* x, int width, int height) {
  x[threadIdx.x] *= (width / height) * 0.5f;
}
)code",
    R"code(
__global__ void stretch(float* x, int width, int height) {
  x[threadIdx.x] *= (float(width) / height) * 0.5f;
}
)code",
    check_each<verdict>,
    nullptr,
    hazards,
};

} // namespace kernlint::rules::cuda_integer_division
