#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/kokkos/signatures.h"
#include "rules/rule.h"

namespace kernlint::rules::kokkos_functor_signature {
namespace {

using kokkos::Signature;
using Role = Signature::Role;

std::string describe(const Signature::Passed& passed) {
  switch (passed.role) {
  case Role::Tag: return passed.type;
  case Role::Index: return "int";
  case Role::Team: return "const member_type&";
  case Role::Accumulator:
    return passed.type.empty()          ? "T&"
           : passed.type.ends_with('*') ? passed.type
                                        : passed.type + '&';
  case Role::Final: break;
  }
  return "bool";
}

/// Such as "the tag `Fill`, 2 indices and an accumulator".
std::string in_words(const std::vector<Signature::Passed>& passed) {
  std::vector<std::string> parts;
  const auto add = [&](Role role, std::string_view one, std::string_view several) {
    if (const auto count = std::ranges::count(passed, role, &Signature::Passed::role))
      parts.push_back(count == 1 ? std::string(one) : concat(count, ' ', several));
  };
  add(Role::Tag, concat("the tag `", passed.front().type, '`'), "");
  add(Role::Index, "1 index", "indices");
  add(Role::Team, "a team member", "");
  add(Role::Accumulator, "an accumulator", "accumulators");
  add(Role::Final, "a `bool` for the final pass", "");
  const std::string last = parts.back();
  parts.pop_back();
  return parts.empty() ? last : concat(join(parts, ", "), " and ", last);
}

Verdict check_conversions(const Signature& signature) {
  const std::vector<Signature::Parameter>& parameters = signature.overloads.front().parameters;
  for (std::size_t i = 0; i < signature.passed.size() && i < parameters.size(); ++i) {
    if (signature.passed[i].role == Role::Index && parameters[i].is_short_real)
      return Finding{
          .message =
              concat("the index `", parameters[i].name,
                     "` is a floating-point number, so iterations past 2^24 get the same one"),
          .primary = {parameters[i].span, concat("declared as `", parameters[i].spelling, '`')},
          .labels = {{signature.passed[i].source, "this passes an integer"}},
          .help = "declare it with an integer type, such as `int` or `std::int64_t`",
          .severity = Severity::Warning};
    if (signature.passed[i].role != Role::Accumulator || parameters[i].is_shared ||
        !parameters[i].is_scalar)
      continue;
    return Finding{
        .message = concat("the accumulator `", parameters[i].name,
                          "` is not a writable reference, so every update is lost"),
        .primary = {parameters[i].span, concat("declared as `", parameters[i].spelling, '`')},
        .labels = {{signature.passed[i].source, "this result keeps its initial value"}},
        .help = concat("declare it as `", parameters[i].type, "& ", parameters[i].name, '`')};
  }
  return std::nullopt;
}

Verdict verdict(const Signature& signature) {
  if (signature.is_matched)
    return check_conversions(signature);
  const std::string subject =
      signature.functor.empty() ? "the lambda" : concat('`', signature.functor, "::operator()`");
  const std::string wanted = concat('(', join(signature.passed, ", ", describe), ')');
  if (signature.overloads.empty()) {
    return Finding{.message = concat("the functor `", signature.functor, "` has no `operator()`"),
                   .primary = {signature.dispatch, "this passes " + in_words(signature.passed)},
                   .help = concat("add `KOKKOS_FUNCTION void operator()", wanted, " const`")};
  }
  const Signature::Overload& nearest = nearest_overload(signature);
  const bool fits = misfits(signature, nearest) == 0;
  if (fits && !nearest.is_const) {
    return Finding{
        .message = concat(subject, " is not `const`, and Kokkos calls it on a `const` functor"),
        .primary = {nearest.span, "not `const`"},
        .labels = {{signature.dispatch, "dispatched here"}},
        .help = signature.functor.empty()
                    ? "drop `mutable`"
                    : "add `const` after its parameters; it can still write to its views"};
  }
  if (wrong_accumulator(signature))
    return std::nullopt;
  const std::string taken = concat(
      '(', join(nearest.parameters, ", ", [](const auto& parameter) { return parameter.spelling; }),
      ')');
  return Finding{.message = concat(subject, " takes `", taken, "`, but the dispatch passes ",
                                   in_words(signature.passed)),
                 .primary = {nearest.span, signature.overloads.size() > 1
                                               ? "the nearest overload"
                                               : concat("takes `", taken, '`')},
                 .labels = {{signature.passed.front().source.or_else(signature.dispatch),
                             concat("this passes `", wanted, '`')}},
                 .help = concat("take `", wanted, "`, or change the policy")};
}

} // namespace

extern const Rule definition{
    "kokkos-functor-signature",
    Severity::Error,
    "The parameters of a functor or a lambda do not match the arguments that Kokkos calls it with.",
    R"(
Kokkos calls the functor as a `const` object, with these arguments in order:

1. the work tag, if the policy has one;
2. one index, or one index per dimension of an `MDRangePolicy`, or a team member;
3. for a reduction or a scan, one accumulator per result;
4. for a scan, a `bool` that marks the final pass.

Other parameters give pages of compiler errors from Kokkos's headers. An accumulator that is taken
by value instead of by reference does compile, but its updates are lost and the result is 0. An index
that is taken as a `float` also compiles, and is rounded in large ranges; that is a warning.

Not reported: defaulted, `auto` and templated parameters, inherited overloads, and any integer type
for an index. An accumulator of the wrong type is reported by `kokkos-reduction-type`.
)",
    R"code(
#include <Kokkos_Core.hpp>

double total(Kokkos::View<double*> x) {
  double sum = 0;
  Kokkos::parallel_reduce(x.extent(0), KOKKOS_LAMBDA(int i, double part) { part += x(i); }, sum);
  return sum;
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

double total(Kokkos::View<double*> x) {
  double sum = 0;
  Kokkos::parallel_reduce(x.extent(0), KOKKOS_LAMBDA(int i, double& part) { part += x(i); }, sum);
  return sum;
}
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::kokkos_functor_signature
