#include "rules/common/races.h"
#include "rules/kokkos/vocabulary.h"

namespace kernlint::rules::kokkos_view_race {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_races(
      {.words = kokkos_words,
       .for_one_access = "use `Kokkos::atomic_add` or `parallel_reduce`; in a team, "
                         "`Kokkos::single` runs code once",
       .for_two_accesses = "write the results to a second view",
       .for_missing_barrier = "put `team_barrier()` between the two, or write to a second view"},
      analysis, findings);
}

} // namespace

extern const Rule definition{
    "kokkos-view-race",
    Severity::Error,
    "Two iterations touch one element of a view without atomics, and one writes.",
    R"(
The subscript leaves out an index of the policy or is many-to-one, or the kernel writes `v(i)` and
reads `v(i + 1)`. A serial build hides it. In a team, every thread runs the code outside the nested
ranges, and a nested `parallel_for` ends with no barrier.

Not reported: atomic views and `ScatterView`; iterations that all store one value; `Serial`
policies; subviews made in the kernel; subscripts that collide only at some sizes; a range between
two local variables whose values are not known, since they may be one apart.
)",
    R"code(
#include <Kokkos_Core.hpp>

void count(Kokkos::View<int*> bins, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { bins(i % 4) += 1; });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

void count(Kokkos::View<int*> bins, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&bins(i % 4), 1); });
}
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::kokkos_view_race
