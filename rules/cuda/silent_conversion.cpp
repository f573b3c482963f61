#include "analyzer/frameworks/cuda/facts.h"
#include "rules/rule.h"

#include <cmath>
#include <limits>

namespace kernlint::rules::cuda_silent_conversion {
namespace {

/// Going between signed and unsigned is how `-1` and masks such as `0xffffffff` are written.
bool can_hold(DType type, double number) {
  if (type.is_float())
    return type.bits >= 64 || std::abs(number) <= std::numeric_limits<float>::max() ||
           std::isinf(number);
  const double range = std::ldexp(1.0, type.bits);
  const bool is_mask = number >= 0 && (type.bits >= 32 || number == range - 1);
  return type.kind == DType::Kind::Signed
             ? number >= -range / 2 && number < (is_mask ? range : range / 2)
             : number >= -1 && number < range;
}

Verdict verdict(const cuda::Conversion& conversion) {
  const bool is_whole = conversion.constant
                            ? std::trunc(*conversion.constant) == *conversion.constant
                            : conversion.is_whole;
  const bool is_cut = conversion.from.is_float() && conversion.to.is_integer() && !is_whole;
  const bool is_too_large = conversion.constant && !conversion.to.is_bool() &&
                            !can_hold(conversion.to, *conversion.constant);
  if (!is_cut && !is_too_large)
    return std::nullopt;
  const std::string target = concat('`', conversion.to_spelling, ' ', conversion.parameter,
                                    "` of `", conversion.kernel, '`');
  Finding finding{
      .message = is_cut ? concat("a floating-point argument loses its fraction in ", target)
                        : concat("this value does not fit in ", target),
      .primary = {conversion.argument,
                  is_cut
                      ? concat("this is a `", conversion.from.bits == 32 ? "float" : "double", '`')
                      : "the kernel gets another value"},
      .labels = {{conversion.declaration, concat("declared as `", conversion.to_spelling, '`')}},
      .help = is_cut ? "give the parameter a floating-point type, or cast the argument if "
                       "truncation is intended"
                     : "give the parameter a wider type"};
  if (is_cut && conversion.opposite) {
    finding.labels.push_back(
        {conversion.opposite, "and this integer goes to a floating-point parameter"});
    finding.help = concat("are `", conversion.argument.text(), "` and `",
                          conversion.opposite.text(), "` in the wrong order?");
  }
  return finding;
}

} // namespace

extern const Rule definition{
    "cuda-silent-conversion",
    Severity::Warning,
    "A launch implicitly converts an argument to a type that cannot hold its value.",
    R"(
A floating-point argument for an integer parameter loses its fraction, and a constant that is too
large wraps around. The cause is often two arguments in the wrong order. nvcc does not warn.

Not reported:

- explicit casts;
- floating-point values that are known to be whole numbers, such as `1e6` and `ceil(x)`;
- `-1` or a bit mask that is converted between signed and unsigned;
- an integer whose value is unknown;
- a `double` passed to a `float` parameter.
)",
    R"code(
__global__ void drift(float* x, int count, float dt) {
  if (threadIdx.x < count) x[threadIdx.x] += dt;
}

void step(float* x, int count, float dt) { drift<<<1, 256>>>(x, dt, count); }
)code",
    R"code(
__global__ void drift(float* x, int count, float dt) {
  if (threadIdx.x < count) x[threadIdx.x] += dt;
}

void step(float* x, int count, float dt) { drift<<<1, 256>>>(x, count, dt); }
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_silent_conversion
