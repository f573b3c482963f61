#include "analyzer/frameworks/pykokkos/faults.h"
#include "rules/edits.h"
#include "rules/rule.h"

namespace kernlint::rules::pykokkos_index_rank {
namespace {

std::optional<Fix> split_subscript(Span subscript) {
  const std::vector<Piece> pieces = pieces_of(subscript);
  Fix fix{"give each index its own brackets", true};
  for (std::size_t i = last_opening(pieces) + 1; i + 1 < pieces.size(); ++i) {
    if (pieces[i].text() != "," || pieces[i].depth != 1)
      continue;
    const Span gap{subscript.file, pieces[i].span.begin, pieces[i + 1].span.begin};
    const bool is_blank = gap.text().find_first_not_of(", ") == std::string_view::npos;
    fix.edits.push_back({is_blank ? gap : pieces[i].span, i + 2 == pieces.size() ? "" : "]["});
  }
  return fix.edits.empty() ? std::nullopt : std::optional(fix);
}

Verdict verdict(const pykokkos::BadSubscript& use) {
  if (!use.rank)
    return Finding{.message = "translated code cannot index a view with commas",
                   .primary = {use.span, "cannot be translated"},
                   .help = "write `a[i][j]`",
                   .fix = split_subscript(use.span)};
  return Finding{concat("a view of ", counted(*use.rank, "dimension"), " gets ",
                        counted(use.indices, "subscript")),
                 {use.span, counted(use.indices, "subscript")},
                 {{use.view, concat("has ", counted(*use.rank, "dimension"))}},
                 "give one `[...]` for each dimension; for a row, write `row = a[i, :]`"};
}

} // namespace

extern const Rule definition{
    "pykokkos-index-rank",
    Severity::Error,
    "A view is indexed as `a[i, j]` instead of `a[i][j]`, or with the wrong number of indices.",
    R"text(
In code that PyKokkos translates to C++, a view takes one `[...]` for each dimension. kernlint takes
the rank from the view's annotation or, if it has none, from the array that a launch passes.

Not reported: the subview statement `row = a[i, :]`, local `List` variables, and either style in
host code.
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

} // namespace kernlint::rules::pykokkos_index_rank
