#include "analyzer/diagnostics/suppression.h"
#include "rules/rule.h"

namespace kernlint::rules::kernlint_unused_suppression {
namespace {

Verdict verdict(const Suppression& suppression) {
  if (!suppression.is_unused)
    return std::nullopt;
  return Finding{.message = concat("there is no finding of `", suppression.name.text(),
                                   "` for this comment to suppress"),
                 .primary = {suppression.name, "suppresses nothing"},
                 .help = "remove it, or move it to the line that the finding names"};
}

} // namespace

extern const Rule definition{.name = "kernlint-unused-suppression",
                             .severity = Severity::Note,
                             .summary = "A suppression comment covers no finding.",
                             .explanation = R"(
A comment that outlives its finding would hide the next fault on that line.

Not reported: a comment for a rule that is merely turned off, one in a file that was not fully
analysed, and one in C++ that `#if` leaves out.
)",
                             .bad = R"(
import numba
import numpy as np

@numba.njit
def counts(n):
    return np.zeros(n, np.int64)  # kernlint: ignore[numba-invalid-dtype]
)",
                             .good = R"(
import numba
import numpy as np

@numba.njit
def counts(n):
    return np.zeros(n, np.int64)
)",
                             .check = check_each<verdict>};

} // namespace kernlint::rules::kernlint_unused_suppression
