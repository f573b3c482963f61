// An atomic load does not race with an atomic update. Model-labelled.
#include <Kokkos_Core.hpp>

using Policy = Kokkos::TeamPolicy<>;
using Scratch = Kokkos::View<int*, Kokkos::DefaultExecutionSpace::scratch_memory_space,
                             Kokkos::MemoryUnmanaged>;

void search(Kokkos::View<int*> data, Kokkos::View<int*> seen) {
  const auto policy = Policy(1, 64).set_scratch_size(0, Kokkos::PerTeam(64));
  Kokkos::parallel_for(policy, KOKKOS_LAMBDA(const Policy::member_type& team) {
    Scratch best(team.team_scratch(0), 1);
    Kokkos::single(Kokkos::PerTeam(team), [&] { best(0) = 0; });
    team.team_barrier();
    Kokkos::atomic_max(&best(0), data(team.team_rank()));
    seen(team.team_rank()) = Kokkos::atomic_load(&best(0));
  });
}
