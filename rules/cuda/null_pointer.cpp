#include "analyzer/frameworks/cuda/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_null_pointer {
namespace {

Verdict verdict(const cuda::UntestedPointer& use) {
  return Finding{
      .message = concat('`', use.name, "` may be null, but this access does not test it"),
      .primary = {use.access, "crashes if it is null"},
      .labels = {{use.test, "another access is made only after this test"}},
      .help = concat("put it under `if (", use.name, " != nullptr)`, or drop the other test if `",
                     use.name, "` is never null"),
      .severity = use.is_surely_optional ? Severity::Warning : Severity::Note};
}

} // namespace

extern const Rule definition{
    "cuda-null-pointer",
    Severity::Warning,
    "Device code tests an optional pointer before one access, and not before another.",
    R"(
A kernel often takes a null pointer for a tensor that its caller left out. An access that forgets the
test stops the kernel with an illegal address, and only in the calls that leave that tensor out.
If a single test is the only sign that the pointer may be null, the finding is a note, since that test
may be needless.

Not reported:

- a pointer that the function never tests, or that it assigns to;
- an access under a condition that the tested access is not under, since a flag or a count may come
  with the pointer. It is still reported if the statement beside it tests another pointer.
)",
    R"code(
__global__ void scale(const float* x, float* y, int* visits, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  y[i] = 2 * x[i];
  visits[i] = 0;
  if (visits != nullptr)
    visits[i] += 1;
}
)code",
    R"code(
__global__ void scale(const float* x, float* y, int* visits, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  y[i] = 2 * x[i];
  if (visits != nullptr)
    visits[i] = 1;
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_null_pointer
