#include "analyzer/frameworks/torch/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_vacuous_check {
namespace {

Verdict verdict(const libtorch::VacuousCheck& check) {
  return Finding{.message =
                     "this check compares a property of a tensor with itself, so it checks nothing",
                 .primary = {check.comparison, "both sides are always equal"},
                 .labels = {{check.definition, "this is read from the same tensor"}},
                 .help = check.definition
                             ? concat("compare it with another tensor, such as `", check.unchecked,
                                      ".size(", check.axis, ")`, or remove the check")
                             : "name another tensor on one side"};
}

} // namespace

extern const Rule definition{
    "cuda-vacuous-check",
    Severity::Warning,
    "A PyTorch extension checks a tensor's size, dtype or device against that same tensor.",
    R"text(
Such a check was meant to compare two tensors. Since it never fails, the kernel can get tensors that
do not match, and read past the end of the smaller one.

One side may be a variable that was read from the tensor, as in `d = y.size(1)`. Many functions restate
a shape in that way on purpose. So this form is reported only if all of these hold:

- the variable is as wide as a size, since a check of an `int` may test that the size fits;
- it is the function's only such check;
- nothing else is compared with the variable;
- the function reads another tensor's extent on the axis before, and never on this one.
)text",
    R"code(
#include <torch/extension.h>

__global__ void dot(const float* x, const float* y, float* out, int d) {
  for (int k = 0; k < d; ++k)
    out[blockIdx.x] += x[blockIdx.x * d + k] * y[k];
}

void run(torch::Tensor x, torch::Tensor y, torch::Tensor out) {
  const auto n = x.size(0), d = y.size(1);
  TORCH_CHECK(y.size(1) == d, "the rows must have the same length");
  dot<<<n, 1>>>(x.data_ptr<float>(), y.data_ptr<float>(), out.data_ptr<float>(), d);
}
)code",
    R"code(
#include <torch/extension.h>

__global__ void dot(const float* x, const float* y, float* out, int d) {
  for (int k = 0; k < d; ++k)
    out[blockIdx.x] += x[blockIdx.x * d + k] * y[k];
}

void run(torch::Tensor x, torch::Tensor y, torch::Tensor out) {
  const auto n = x.size(0), d = y.size(1);
  TORCH_CHECK(x.size(1) == d, "the rows must have the same length");
  dot<<<n, 1>>>(x.data_ptr<float>(), y.data_ptr<float>(), out.data_ptr<float>(), d);
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_vacuous_check
