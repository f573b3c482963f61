#include "analyzer/frameworks/torch/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_strided_tensor {
namespace {

Verdict verdict(const libtorch::FlatUse& use) {
  const std::string name = use.name.empty() ? "this tensor" : concat('`', use.name, '`');
  const Label primary{use.argument, "the kernel gets no strides"};
  if (use.view)
    return Finding{
        .message = concat(name, " is not contiguous, but `", use.kernel, "` assumes that it is"),
        .primary = primary,
        .labels = {{use.view, "this makes it strided"}},
        .help = "call `.contiguous()` on it first, or pass its strides"};
  if (!use.checked_sibling)
    return std::nullopt;
  return Finding{.message = concat("nothing checks that ", name, " is contiguous, but `",
                                   use.kernel, "` assumes that it is"),
                 .primary = primary,
                 .labels = {{use.parameter, "Python may pass a strided tensor"},
                            {use.checked_sibling, "the layout of this one is checked"}},
                 .help = concat("add `TORCH_CHECK(", use.name, ".is_contiguous())`")};
}

} // namespace

extern const Rule definition{
    "cuda-strided-tensor",
    Severity::Warning,
    "A kernel gets the raw pointer of a tensor that may not be contiguous.",
    R"text(
A kernel that gets `data_ptr()` and no strides assumes that the elements are contiguous, in
row-major order. For a transposed or sliced tensor, it silently uses the wrong elements.

Reported:

- the result of `t`, `transpose`, `permute` or `select` on a contiguous tensor;
- a tensor from Python whose layout is never checked, although the same function checks another
  argument's layout or calls `contiguous()` on it.

Not reported: accessors, a tensor whose strides the code reads, and a tensor that is passed to a
function whose body kernlint cannot see. If the function checks no argument at all, see
`cuda-assumed-contiguous`.
)text",
    R"code(
#include <torch/extension.h>

__global__ void negate(float* x, int64_t n) {
  const int64_t i = blockIdx.x * 256L + threadIdx.x;
  if (i < n)
    x[i] = -x[i];
}

void run(torch::Tensor x) {
  const auto rows = x.contiguous().t();
  negate<<<(x.numel() + 255) / 256, 256>>>(rows.data_ptr<float>(), x.numel());
}
)code",
    R"code(
#include <torch/extension.h>

__global__ void negate(float* x, int64_t n) {
  const int64_t i = blockIdx.x * 256L + threadIdx.x;
  if (i < n)
    x[i] = -x[i];
}

void run(torch::Tensor x) {
  const auto rows = x.t().contiguous();
  negate<<<(x.numel() + 255) / 256, 256>>>(rows.data_ptr<float>(), x.numel());
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_strided_tensor
