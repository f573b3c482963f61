#include "analyzer/frameworks/kokkos/facts.h"
#include "rules/common/bounds.h"
#include "rules/kokkos/vocabulary.h"

namespace kernlint::rules::kokkos_view_index {
namespace {

Verdict wrong_count(const kokkos::Subscripting& use) {
  if (use.indices == use.rank)
    return std::nullopt;
  return Finding{.message = concat('`', use.name, "` has rank ", use.rank, ", but gets ",
                                   counted(use.indices, "index", "indices")),
                 .primary = {use.span, concat("a `", use.type, '`')},
                 .labels = {{use.origin, "made here"}},
                 .help = "give one index for each `*` and each `[N]` of its type"};
}

Verdict out_of_bounds(const analyses::Overrun& overrun) {
  if (overrun.sizing.needs_remainder || overrun.access.buffer.scope == ir::Buffer::Scope::Thread)
    return std::nullopt;
  return describe(kokkos_words, overrun,
                  "narrow the range, guard the access, or make the view larger");
}

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_overruns(out_of_bounds, analysis, findings);
}

} // namespace

extern const Rule definition{
    "kokkos-view-index",
    Severity::Error,
    "A view gets the wrong number of indices, or an index outside its extent.",
    R"(
Static extents count towards the rank: a `View<double*[3]>` takes two indices. Kokkos checks bounds
only in a debug build. In other builds, an index out of bounds silently accesses other memory.

Not reported: `access()`, `DynRankView` and `OffsetView`; a range and an extent with no known
relation, such as `n` and `m`; accesses under a condition that depends on run-time data.
)",
    R"code(
#include <Kokkos_Core.hpp>

void slope(int n) {
  Kokkos::View<double*> height("height", n), rise("rise", n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { rise(i) = height(i + 1) - height(i); });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

void slope(int n) {
  Kokkos::View<double*> height("height", n), rise("rise", n);
  Kokkos::parallel_for(n - 1, KOKKOS_LAMBDA(int i) { rise(i) = height(i + 1) - height(i); });
}
)code",
    check_each<wrong_count>,
    check_kernel,
};

} // namespace kernlint::rules::kokkos_view_index
