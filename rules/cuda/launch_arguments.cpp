#include "analyzer/frameworks/cuda/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_launch_arguments {
namespace {

Verdict verdict(const cuda::ArgumentCount& launch) {
  const bool has_too_few = launch.given < launch.required.size();
  const std::size_t wanted = has_too_few ? launch.required.size() : launch.most;
  return Finding{
      .message = concat("this launch passes ", counted(launch.given, "argument"), ", but `",
                        launch.kernel, "` takes ", wanted),
      .primary = {launch.launch, has_too_few ? "too few arguments" : "too many arguments"},
      .labels = {{launch.definition, "declared here"}},
      .help =
          launch.required.empty() ? "pass none" : concat("pass ", quoted_list(launch.required))};
}

} // namespace

extern const Rule definition{
    "cuda-launch-arguments",
    Severity::Error,
    "A launch passes more or fewer arguments than its kernel takes.",
    R"text(
nvcc rejects such a launch. For a template kernel, its error says only that no instance matches.

Not reported: a launch for which some overload takes that number of arguments, and a launch with an
unknown name among its arguments, since a macro may expand to several.
)text",
    R"code(
__global__ void fill(float* x, float value, int n) {
  if (threadIdx.x < n)
    x[threadIdx.x] = value;
}

void clear(float* x) { fill<<<1, 32>>>(x, 32); }
)code",
    R"code(
__global__ void fill(float* x, float value, int n) {
  if (threadIdx.x < n)
    x[threadIdx.x] = value;
}

void clear(float* x) { fill<<<1, 32>>>(x, 0, 32); }
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_launch_arguments
