#include "analyzer/frameworks/torch/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_tensor_type {
namespace {

Verdict judge_access(const libtorch::TypedAccess& access) {
  const std::string name = access.name.empty() ? "this tensor" : concat('`', access.name, '`');
  if (access.rank && access.wanted_rank && access.rank != access.wanted_rank)
    return Finding{.message = concat(name, " has ", counted(*access.rank, "dimension"),
                                     ", but its accessor has ", *access.wanted_rank),
                   .primary = {access.span, "this raises"},
                   .labels = {{access.origin, "the tensor comes from here"}},
                   .help = concat("ask for rank ", *access.rank, ", or reshape the tensor first")};
  if (access.dtype.empty() || access.wanted_dtype.empty() || access.dtype == access.wanted_dtype)
    return std::nullopt;
  if (access.is_by_dispatch)
    return Finding{
        .message = concat(name, " is read as ", access.wanted_dtype,
                          ", but the dispatch also runs this code when it is ", access.dtype),
        .primary = {access.span, concat("this raises for ", access.dtype)},
        .labels = {{access.origin, "the tensor comes from here"}},
        .help = "write `scalar_t` for its type, or dispatch only on the dtypes that work",
        .severity = Severity::Warning};
  return Finding{
      .message = concat(name, " is ", access.dtype, ", but is read as ", access.wanted_dtype),
      .primary = {access.span, "this raises"},
      .labels = {{access.origin, "the tensor comes from here"}},
      .help = concat("make it ", access.wanted_dtype, ", or use the C++ type for ", access.dtype)};
}

/// Where Python passes the tensor, that is what has to change.
Verdict verdict(const libtorch::TypedAccess& access) {
  Verdict finding = judge_access(access);
  if (finding && access.python_call)
    finding->labels.push_back(
        std::exchange(finding->primary, {access.python_call, "this call passes it"}));
  return finding;
}

} // namespace

extern const Rule definition{
    "cuda-tensor-type",
    Severity::Error,
    "`data_ptr<T>` or an accessor does not match the dtype or the rank of its tensor.",
    R"text(
PyTorch checks the dtype and the rank at run time, and raises an error such as "expected scalar
type".

kernlint learns a tensor's dtype from the options that it was created with, a `TORCH_CHECK`, a case
of `AT_DISPATCH_*`, an earlier `data_ptr<T>`, or the Python call that passes it. Note that `sum` and
`cumsum` of integers return `int64`. If only some dtypes of a dispatch fail, the finding is a
warning.

Not reported: `data_ptr()` with no type, and a tensor created with the default dtype, since Python
code can change that default.
)text",
    R"code(
#include <torch/extension.h>

__global__ void first(const int* sums, int* out) { *out = sums[0]; }

void run(torch::Tensor out) {
  const auto counts = torch::ones({64}, out.options().dtype(torch::kInt));
  const auto sums = counts.cumsum(0);
  first<<<1, 1>>>(sums.data_ptr<int>(), out.data_ptr<int>());
}
)code",
    R"code(
#include <torch/extension.h>

__global__ void first(const int* sums, int* out) { *out = sums[0]; }

void run(torch::Tensor out) {
  const auto counts = torch::ones({64}, out.options().dtype(torch::kInt));
  const auto sums = counts.cumsum(0, torch::kInt);
  first<<<1, 1>>>(sums.data_ptr<int>(), out.data_ptr<int>());
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_tensor_type
