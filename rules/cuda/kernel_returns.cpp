#include "analyzer/frameworks/cuda/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_kernel_returns {
namespace {

Verdict verdict(const cuda::KernelResult& result) {
  const std::string value = result.type.empty() ? "a value" : concat('`', result.type, '`');
  return Finding{
      .message = concat("kernel `", result.kernel,
                        result.is_declaration ? "` is declared to return " : "` returns ", value,
                        ", but a kernel returns nothing"),
      .primary = {result.span, result.is_declaration ? "must be `void`" : "returns " + value},
      .labels = {{result.is_declaration ? Span() : result.definition,
                  "this is a `__global__` function"}},
      .help = "pass a pointer to device memory, and write the result there"};
}

} // namespace

extern const Rule definition{
    "cuda-kernel-returns",
    Severity::Error,
    "A kernel has a return type other than `void`, or returns a value.",
    R"(
A launch is asynchronous and has no result, so a `__global__` function must return `void`. Kernels
that are declared through a macro are checked too.

Not reported: a bare `return`, `return f()` where `f` returns `void`, and `return` statements in
lambdas and `__device__` functions.
)",
    R"code(
__global__ float first(const float* x) { return x[0]; }
)code",
    R"code(
__global__ void first(const float* x, float* result) { *result = x[0]; }
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_kernel_returns
