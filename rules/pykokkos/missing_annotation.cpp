#include "analyzer/frameworks/pykokkos/faults.h"
#include "rules/rule.h"

namespace kernlint::rules::pykokkos_missing_annotation {
namespace {

using Kind = pykokkos::MissingAnnotation::Kind;

Verdict verdict(const pykokkos::MissingAnnotation& missing) {
  const std::string name(missing.name);
  Finding finding{.primary = {missing.span, "has no C++ type"}, .cause = missing.assignment};
  if (missing.kind == Kind::Local) {
    finding.message = concat("the first assignment to `", name, "` has no annotation");
    finding.help = concat("write `", name, ": float = ...`, or whichever type it has");
  } else if (missing.kind == Kind::Member) {
    finding.message =
        concat("translated code uses `self.", name, "`, which `__init__` does not declare");
    finding.labels = {{missing.assignment, "needs an annotation, at the top level of `__init__`"}};
    finding.help =
        concat("write `self.", name, ": T = ...` in `__init__`, outside any `if` or loop");
  } else {
    finding.message = concat(missing.kind == Kind::Result ? "the result of `" : "the parameter `",
                             name, "` has no annotation");
    finding.help = missing.kind == Kind::Result
                       ? "add `-> float`, or `-> None`"
                       : "annotate each parameter; only a standalone workunit's are inferred";
  }
  return finding;
}

} // namespace

extern const Rule definition{
    "pykokkos-missing-annotation",
    Severity::Error,
    "A local variable, a member or a parameter lacks the type annotation that PyKokkos needs to "
    "translate it.",
    R"text(
PyKokkos takes each C++ type from an annotation, so translation fails without one. These need an
annotation:

- a local variable, at its first assignment;
- a member, at the top level of `__init__`, outside any `if` or loop;
- each parameter and the result of a `@pk.function`;
- each parameter of a method workunit or a nested `def`.

Not reported: the parameters of a standalone workunit, later assignments, `for` variables, subviews,
and members that only host code uses.
)text",
    R"code(
import pykokkos as pk

@pk.workunit
def square(i: int, x: pk.View1D[float]):
    t = x[i]
    x[i] = t * t
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def square(i: int, x: pk.View1D[float]):
    t: float = x[i]
    x[i] = t * t
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules::pykokkos_missing_annotation
