#include "analyzer/frameworks/cuda/facts.h"
#include "rules/rule.h"

#include <algorithm>
#include <span>

namespace kernlint::rules::cuda_template_conflict {
namespace {

using Argument = cuda::Deduction::Argument;

/// Two pointers come first, since converting a number would not mend their conflict.
std::optional<std::pair<Argument, Argument>> conflict_in(const std::vector<Argument>& arguments) {
  for (const bool takes_any : {false, true}) {
    for (const Argument& second : arguments) {
      for (const Argument& first : std::span(arguments.data(), &second)) {
        if (first.parameter == second.parameter && first.deduced != second.deduced &&
            (takes_any || (first.is_pointer && second.is_pointer)))
          return std::pair(first, second);
      }
    }
  }
  return std::nullopt;
}

Verdict verdict(const cuda::Deduction& launch) {
  if (launch.overloads.empty() || !std::ranges::all_of(launch.overloads, [](const auto& overload) {
        return conflict_in(overload).has_value();
      }))
    return std::nullopt;
  const auto [first, second] = *conflict_in(launch.overloads.front());
  const Argument& scalar = first.is_pointer ? second : first;
  const Argument& other = first.is_pointer ? first : second;
  return Finding{
      .message = concat("this launch of `", launch.kernel, "` makes `", first.parameter, "` both `",
                        first.deduced, "` and `", second.deduced, '`'),
      .primary = {second.span, concat("this `", second.type, "` makes it `", second.deduced, '`')},
      .labels = {{first.span, concat("this `", first.type, "` makes it `", first.deduced, '`')},
                 {second.declaration, concat("declared with `", second.parameter, '`')},
                 {launch.instantiation, "in the instance that this call asks for"}},
      .help =
          scalar.is_pointer
              ? concat("give both buffers one element type, or give `", second.declaration.text(),
                       "` a template parameter of its own")
              : concat("convert `", scalar.span.text(), "` to `", other.deduced,
                       "`, or name the type: `", launch.kernel, '<', other.deduced, "><<<...>>>`")};
}

} // namespace

extern const Rule definition{
    "cuda-template-conflict",
    Severity::Error,
    "A launch deduces two different types for one template parameter.",
    R"(
Template argument deduction does not convert types. For parameters `(T* x, T factor)`, a `float*`
and the literal `0.5` make `T` both `float` and `double`. nvcc says only that no instance matches,
and names neither the parameter nor the arguments.

Not reported: explicit template arguments, parameters that take no part in deduction, a `T*` passed
as `const T*`, and a launch that matches another overload.
)",
    R"code(
template <typename T>
__global__ void scale(T* x, T factor) {
  x[threadIdx.x] *= factor;
}

void halve(float* x) { scale<<<1, 32>>>(x, 0.5); }
)code",
    R"code(
template <typename T>
__global__ void scale(T* x, T factor) {
  x[threadIdx.x] *= factor;
}

void halve(float* x) { scale<<<1, 32>>>(x, 0.5f); }
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_template_conflict
