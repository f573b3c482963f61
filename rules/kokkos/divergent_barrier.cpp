#include "rules/common/barriers.h"
#include "rules/kokkos/vocabulary.h"

namespace kernlint::rules::kokkos_divergent_barrier {
namespace {

void check_kernel(analyses::KernelAnalysis& analysis, Findings& findings) {
  report_divergences(kokkos_words, ReturnedThreads::AreWaitedFor, analysis, findings);
}

} // namespace

extern const Rule definition{
    "kokkos-divergent-barrier",
    Severity::Error,
    "Only some threads of a team reach a barrier or a collective.",
    R"(
Every thread of a team must call `team_barrier()`, `team_reduce` or a nested `parallel_reduce`, or
the kernel may hang. So these calls must not be under a condition on `team_rank()`, inside `single`,
or inside a `TeamThreadRange` loop. On a CPU, `Kokkos::AUTO` usually gives teams of one thread,
which hides the hang.

Not reported: conditions on `league_rank()` or on captured values, which are the same for the whole
team; and teams of one thread.
)",
    R"code(
#include <Kokkos_Core.hpp>

using Policy = Kokkos::TeamPolicy<>;

void run(Kokkos::View<int*> v, int n) {
  Kokkos::parallel_for(Policy(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Policy::member_type& team) {
    if (team.team_rank() == 0) {
      v(team.league_rank()) = 1;
      team.team_barrier();
    }
  });
}
)code",
    R"code(
#include <Kokkos_Core.hpp>

using Policy = Kokkos::TeamPolicy<>;

void run(Kokkos::View<int*> v, int n) {
  Kokkos::parallel_for(Policy(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Policy::member_type& team) {
    if (team.team_rank() == 0)
      v(team.league_rank()) = 1;
    team.team_barrier();
  });
}
)code",
    nullptr,
    check_kernel,
};

} // namespace kernlint::rules::kokkos_divergent_barrier
