#include "analyzer/diagnostics/suppression.h"
#include "rules/rule.h"

namespace kernlint::rules::kernlint_unknown_suppression {
namespace {

Verdict verdict(const Suppression& suppression) {
  if (suppression.mistake.empty())
    return std::nullopt;
  return Finding{.message = suppression.mistake,
                 .primary = {suppression.name, "suppresses nothing"},
                 .help =
                     "name the rule of the finding, as in `kernlint: ignore[rule-name] reason`"};
}

} // namespace

extern const Rule definition{.name = "kernlint-unknown-suppression",
                             .severity = Severity::Warning,
                             .summary = "A suppression comment is malformed, or names no rule.",
                             .explanation = R"(
Such a comment suppresses nothing. A suppression comment must list rules or frameworks in square
brackets, separated by commas. A bare `# kernlint: ignore` is not enough, since it would also hide
faults that are made on that line later.
)",
                             .bad = R"(
import numba

@numba.njit
def total(a):
    result = 0.0
    for i in range(a.size):  # kernlint: ignore[numba-prange-not-paralel]
        result += a[i]
    return result
)",
                             .good = R"(
import numba

@numba.njit
def total(a):
    result = 0.0
    for i in numba.prange(a.size):  # kernlint: ignore[numba-prange-not-parallel] small inputs
        result += a[i]
    return result
)",
                             .check = check_each<verdict>};

} // namespace kernlint::rules::kernlint_unknown_suppression
