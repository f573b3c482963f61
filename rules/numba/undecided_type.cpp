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
    "A method is called on a value before Numba has inferred the value's type.",
    R"(
Numba infers types by passing over a function's statements in source order, until all types are
known. An empty container gets its type from the first statement that fills it. In a loop, a method
call above that statement may use an element of the container, as `seen[i - 1].sum()` does, or an
index taken from it. The first pass then fails at that call. Numba logs a `TypingError` traceback
("Undecided type") at DEBUG level, makes another pass, and compiles the function correctly. A
variable that starts as `None` has the same effect.

The traceback is harmless, but looks like a failure in debug logs. To silence it, give every
container in the finding an element type when it is created, as in `[table[0]][:0]`. An annotation
or a bare `List()` does not help.

Not reported: `len`, indexing, attributes and function calls above the statement that fills the
container, and methods of the container itself.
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
