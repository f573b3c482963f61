#include "rules/numba/wording.h"
#include "rules/rule.h"

namespace kernlint::rules::numba_undecided_type {
namespace {

using numba::Placeholder;

Verdict verdict(const numba::EarlyMethodCall& call) {
  Finding finding{.primary = {call.call, "its receiver has no type yet"}};
  std::vector<std::string> names;
  const Placeholder* container = nullptr;
  for (const Placeholder& source : call.waits_for) {
    const bool is_none = source.kind == Placeholder::Kind::None;
    names.emplace_back(source.variable.empty() ? source.span.text() : source.variable);
    finding.labels.push_back(
        {source.span, is_none ? "starts as `None`" : "starts with no element type"});
    finding.labels.push_back({source.typed_at, name_of(source) + " gets its type only here"});
    container = is_none ? container : &source;
  }
  finding.message =
      concat("`.", call.method, "()` is called before Numba knows the type of ", quoted_list(names),
             "; it works, but logs an \"Undecided type\" error at DEBUG level");
  finding.help = container ? concat("give ", quoted_list(names),
                                    " a type from the start: ", typed_spelling(container->kind))
                           : concat("start ", quoted_list(names),
                                    " with a value of the type that it gets later");
  return finding;
}

} // namespace

extern const Rule definition{
    "numba-undecided-type",
    Severity::Note,
    "A method is called on a value that has no type yet when Numba first comes to it.",
    R"(
Numba sweeps a function's statements in source order until all types are known. An empty container
gets its type from the first statement that fills it. If, in a loop, a method call above that
statement depends on the container, by an element or just by an index, the first sweep fails there.
Numba logs a `TypingError` traceback ("Undecided type") at DEBUG level, sweeps again, and compiles
the function correctly. A variable that starts as `None` does the same.

The traceback is harmless, but alarms whoever turns on debug logging. To silence it, type every
container that the finding names. An annotation or a bare `List()` does not help.

Not reported: `len`, indexing, attributes and function calls that come before the typing statement,
and methods of the container itself.
)",
    R"(
from numba import njit

@njit
def lagged_total(table):
    seen = []
    total = 0.0
    for i in range(len(table)):
        if i > 0:
            total += seen[i - 1].sum()
        seen.append(table[i])
    return total
)",
    R"(
from numba import njit

@njit
def lagged_total(table):
    seen = [table[0]][:0]
    total = 0.0
    for i in range(len(table)):
        if i > 0:
            total += seen[i - 1].sum()
        seen.append(table[i])
    return total
)",
    check_each<verdict>,
};

} // namespace kernlint::rules::numba_undecided_type
