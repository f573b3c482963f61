#include "analyzer/frameworks/cuda/facts.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_double_promotion {
namespace {

/// Whether the literal is written here, and not hidden in a macro.
bool is_spelled(Span literal) {
  return literal && (std::isdigit(literal.text().front()) != 0 || literal.text().front() == '.');
}

/// It is unsafe, since the result is rounded differently.
std::optional<Fix> add_suffixes(const std::vector<Span>& literals) {
  if (!std::ranges::all_of(literals, is_spelled))
    return std::nullopt;
  Fix fix{"add the suffix `f`"};
  for (const Span literal : std::set(literals.begin(), literals.end()))
    fix.edits.push_back({end_of(literal), "f"});
  return fix;
}

Verdict verdict(const cuda::Promotion& promotion) {
  const Span first = promotion.literals.front();
  return Finding{
      .message =
          "a `double` literal makes this `float` arithmetic run in double precision, in a loop",
      .primary = {promotion.expression, "computed as `double`, then rounded to `float`"},
      .help = is_spelled(first)
                  ? concat("write `", first.text(),
                           promotion.literals.size() > 1 ? "f`, and likewise the others" : "f`")
                  : "give the literal an `f` suffix, or cast it to `float`",
      .fix = add_suffixes(promotion.literals)};
}

} // namespace

extern const Rule definition{
    "cuda-double-promotion",
    Severity::Note,
    "A literal without the `f` suffix promotes `float` arithmetic to `double` in a device loop.",
    R"(
`0.9 * s` converts `s` to `double`, and the assignment converts the result back. Most GPUs are many
times slower in double precision. This affects only performance.

Not reported: a literal that is only assigned, casts, functions that declare a `double` or that also
run on the host, and templates.
)",
    R"code(
__global__ void decay(float* x, int steps) {
  for (int k = 0; k < steps; ++k) x[threadIdx.x] = 0.9 * x[threadIdx.x];
}
)code",
    R"code(
__global__ void decay(float* x, int steps) {
  for (int k = 0; k < steps; ++k) x[threadIdx.x] = 0.9f * x[threadIdx.x];
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::cuda_double_promotion
