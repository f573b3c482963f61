#include "analyzer/frameworks/pykokkos/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pykokkos_changed_meaning {
namespace {

using Kind = pykokkos::ChangedMeaning::Kind;

std::pair<std::string, std::string> words_for(const pykokkos::ChangedMeaning& change) {
  switch (change.kind) {
  case Kind::Parentheses:
    return {"PyKokkos drops the parentheses around this, so C++ groups the condition differently",
            "give this part a variable of its own: `near: bool = a or b`"};
  case Kind::NumberOfLogic:
    return {"in C++, `and` and `or` give 0 or 1, and not one of their operands",
            "write an `if` statement"};
  case Kind::Negative:
    return {concat(change.witness.empty() ? "" : concat("when ", change.witness, ", "),
                   "the left side of this `", change.op, "` is ", change.value,
                   ", and C++ rounds towards zero where Python rounds down"),
            change.op == "%" ? "add the divisor first: `(i - 1 + n) % n`"
                             : "keep the left side from being negative"};
  case Kind::IntegerDivision:
    return {"`/=` on an integer drops the fraction in C++",
            "use a `float` variable, or write `//=` if that is meant"};
  case Kind::FloatDivision:
    return {"`//=` on a float becomes `/=` in C++, and keeps the fraction",
            "write `x = floor(x / y)`"};
  case Kind::Step: break;
  }
  return {
      "PyKokkos counts down only if the step is written with a minus sign, so this loop never runs",
      "write the step as `-k`, with a positive `k`"};
}

Verdict verdict(const pykokkos::ChangedMeaning& change) {
  auto [message, help] = words_for(change);
  return Finding{.message = std::move(message),
                 .primary = {change.span, "means something else in C++"},
                 .help = std::move(help),
                 .severity = change.is_reached ? Severity::Error : Severity::Warning,
                 .unless = {change.unless}};
}

} // namespace

extern const Rule definition{
    "pykokkos-changed-meaning",
    Severity::Error,
    "The C++ that PyKokkos generates computes a different result than the Python source.",
    R"text(
PyKokkos translates a workunit to C++, and these constructs change meaning:

- Parentheses are dropped around an `or` inside an `and`, and around either inside a comparison. So
  `(a or b) and c` becomes `a || b && c`.
- `%` and `//` round towards zero instead of down, which matters for a negative operand, as in
  `(i - 1) % n`.
- `/=` on an integer truncates, and `//=` on a float does not.
- `x or y` gives 0 or 1, not one of its operands.
- A `range` counts down only if its step is written with a minus sign.

The finding is an error if a launch is known to reach a value for which the results differ.
Otherwise it is a warning.

Not reported: `(a and b) or c`; `not (a or b)`; `a / b` on integers; operands of unknown sign; a
negative remainder that the code corrects afterwards.
)text",
    R"code(
import pykokkos as pk

@pk.workunit
def link(i: int, n: int, left: pk.View1D[int]):
    left[i] = (i - 1) % n

pk.parallel_for(8, link, n=8, left=pk.View([8], int))
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def link(i: int, n: int, left: pk.View1D[int]):
    left[i] = (i - 1 + n) % n

pk.parallel_for(8, link, n=8, left=pk.View([8], int))
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_changed_meaning
