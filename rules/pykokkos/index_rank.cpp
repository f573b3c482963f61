#include "analyzer/frameworks/pykokkos/faults.h"
#include "rules/rule.h"

namespace kernlint::rules {
namespace {

Verdict verdict(const pykokkos::BadSubscript& use) {
  if (!use.rank)
    return Finding{"translated code cannot index a view with commas",
                   {use.span, "cannot be translated"},
                   {},
                   "write `a[i][j]`"};
  return Finding{concat("a view of ", counted(*use.rank, "dimension"), " gets ",
                        counted(use.indices, "subscript")),
                 {use.span, counted(use.indices, "subscript")},
                 {{use.view, concat("has ", counted(*use.rank, "dimension"))}},
                 "give one `[...]` for each dimension; for a row, write `row = a[i, :]`"};
}

} // namespace

extern const Rule pykokkos_index_rank{
    "pykokkos-index-rank",
    Severity::Error,
    "Translated code indexes a view with commas, or with another number of subscripts than its "
    "rank.",
    R"text(
In translated code a view takes one `[...]` for each dimension. Its rank is that of its annotation,
or else that of the array that a launch passes.

Not reported: the subview statement `row = a[i, :]`; `List` locals; either style in host code.
)text",
    R"code(
import pykokkos as pk

@pk.workunit
def clear(i: int, a: pk.View2D[float]):
    a[i, 0] = 0.0
)code",
    R"code(
import pykokkos as pk

@pk.workunit
def clear(i: int, a: pk.View2D[float]):
    a[i][0] = 0.0
)code",
    check_each<verdict>,
};

} // namespace kernlint::rules
