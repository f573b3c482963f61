#include "rules/common/calls.h"

namespace kernlint::rules::cuda_call_arguments {
namespace {

void check(const ir::Facts& facts, Findings& findings) {
  report_miscounted_calls(facts, "cuda", findings);
}

} // namespace

extern const Rule definition{
    "cuda-call-arguments",
    Severity::Error,
    "Device code calls a function with a number of arguments that none of its overloads takes.",
    R"text(
The compiler rejects such a call. The project's own functions are checked, and those named with `std::`.

Not reported, since the real build may accept them:

- a call or a parameter list with a macro or an `#if` in it;
- a call of a project's function, if a header is missing or code under an inactive `#if` names that function
  or includes a header.

Calls of methods are not checked.
)text",
    R"code(
__device__ float blend(float a, float b, float weight) { return a + weight * (b - a); }

__global__ void mix(float* x, const float* y) {
  x[threadIdx.x] = blend(x[threadIdx.x], y[threadIdx.x]);
}
)code",
    R"code(
__device__ float blend(float a, float b, float weight) { return a + weight * (b - a); }

__global__ void mix(float* x, const float* y) {
  x[threadIdx.x] = blend(x[threadIdx.x], y[threadIdx.x], 0.5f);
}
)code",
    check,
};

} // namespace kernlint::rules::cuda_call_arguments
