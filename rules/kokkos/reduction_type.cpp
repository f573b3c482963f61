#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/kokkos/signatures.h"
#include "rules/rule.h"

namespace kernlint::rules::kokkos_reduction_type {
namespace {

Verdict mismatch(const kokkos::Signature& signature) {
  const auto position = wrong_accumulator(signature);
  if (!position)
    return std::nullopt;
  const kokkos::Signature::Parameter& taken = nearest_overload(signature).parameters[*position];
  const kokkos::Signature::Passed& passed = signature.passed[*position];
  return Finding{.message = concat("the accumulator is `", taken.type, "`, but the result is `",
                                   passed.type, '`'),
                 .primary = {taken.span, concat("declared as `", taken.spelling, '`')},
                 .labels = {{passed.source.or_else(signature.dispatch),
                             concat("this reduces `", passed.type, '`')}},
                 .help = concat("use one type for both: take `", passed.type, "& ", taken.name,
                                "`, or make the result `", taken.type, '`')};
}

Verdict truncation(const kokkos::Reduction& reduction) {
  const auto update = std::ranges::find_if(
      reduction.updates, [](const auto& each) { return static_cast<bool>(each.fraction); });
  if (!reduction.is_integer || update == reduction.updates.end())
    return std::nullopt;
  return Finding{.message = concat("a `", update->fraction_type, "` term is added to the `",
                                   reduction.type, "` accumulator `", reduction.name,
                                   "`, and loses its fraction"),
                 .primary = {update->fraction, concat("this is a `", update->fraction_type, '`')},
                 .labels = {{reduction.accumulator, concat("declared as `", reduction.type, "&`")}},
                 .help = concat("make the accumulator and the result `", update->fraction_type,
                                "`, or cast the term if truncation is intended")};
}

void check(const ir::Facts& facts, Findings& findings) {
  judge(facts, mismatch, findings);
  judge(facts, truncation, findings);
}

} // namespace

extern const Rule definition{
    "kokkos-reduction-type",
    Severity::Error,
    "The type of an accumulator does not match the result, or cannot hold the terms that are added "
    "to it.",
    R"(
The accumulator must have exactly the type of the result, or the reducer's `value_type`. Otherwise
compilation fails with errors from inside Kokkos's headers. Adding a floating-point term to an
integer accumulator does compile, but drops the fraction at each step.

Not reported: a term of a narrower type than the accumulator, explicit casts, terms that are known
to be whole numbers, and adding a `bool` to count.
)",
    R"code(
#include <Kokkos_Core.hpp>

double total(Kokkos::View<double*> volume) {
  int sum = 0;
  Kokkos::parallel_reduce(volume.extent(0), KOKKOS_LAMBDA(int i, int& part) { part += volume(i); }, sum);
  return sum;
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

double total(Kokkos::View<double*> volume) {
  double sum = 0;
  Kokkos::parallel_reduce(volume.extent(0), KOKKOS_LAMBDA(int i, double& part) { part += volume(i); }, sum);
  return sum;
}
)code",
    check,
};

} // namespace kernlint::rules::kokkos_reduction_type
