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
    "Two iterations access the same element of a view without atomics, and at least one writes it.",
    R"(
The result then depends on which iteration runs first, which a serial build hides. Typical causes:

- The subscript leaves out one of the policy's indices, or maps several iterations to one element,
  as `v(i % 4)` does.
- The kernel writes `v(i)` and reads `v(i + 1)`.
- In a team kernel, code outside the nested ranges is run by every thread of the team.
- A nested `parallel_for` has no implicit barrier at its end.

Not reported:

- atomic views and `ScatterView`;
- iterations that all store the same value;
- `Serial` policies;
- subviews created in the kernel;
- subscripts that collide only for some sizes;
- a range between two local variables with unknown values, since it may have only one iteration.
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
