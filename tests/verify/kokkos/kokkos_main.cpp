#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>

using Team = Kokkos::TeamPolicy<>::member_type;
using Scratch = Kokkos::View<double*, Kokkos::DefaultExecutionSpace::scratch_memory_space,
                             Kokkos::MemoryUnmanaged>;

int main(int argc, char** argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int n = 100;
  Kokkos::View<int*> owner("owner", n), next("next", n);
  Kokkos::View<double*> load("load", n), noise("noise", n);
  Kokkos::parallel_for(
      "fill", n, KOKKOS_LAMBDA(int i) { // verify: passed
        owner(i) = i / 3;
        next(i) = i + 1;
      });

  Kokkos::parallel_scan(
      "offsets", n, KOKKOS_LAMBDA(int i, double& sum, bool is_final) { // verify: passed
        const double own = load(i);
        if (is_final)
          load(i) = sum;
        sum += own;
      });

  Kokkos::Random_XorShift64_Pool<> pool(1);
  Kokkos::parallel_for(
      "draw", n, KOKKOS_LAMBDA(int i) { // verify: passed
        auto generator = pool.get_state();
        noise(i) = generator.drand();
        pool.free_state(generator);
      });

  auto shared = Kokkos::Experimental::create_scatter_view(load);
  Kokkos::parallel_for(
      "scatter", n, KOKKOS_LAMBDA(int i) { // verify: passed
        auto access = shared.access();
        access(owner(i)) += 1.0;
      });

  const auto teams = Kokkos::TeamPolicy<>(n, Kokkos::AUTO)
                         .set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(8)));
  Kokkos::parallel_for(
      "teams", teams, KOKKOS_LAMBDA(const Team& team) { // verify: passed
        Scratch tile(team.team_scratch(0), 8);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 8),
                             [&](int k) { tile(k) = k * team.league_rank(); });
        team.team_barrier();
        double sum = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, 8), [&](int k, double& part) { part += tile(7 - k); },
            sum);
        Kokkos::single(Kokkos::PerTeam(team), [&] { load(team.league_rank()) = sum; });
      });

  Kokkos::parallel_for(
      "assemble", n, KOKKOS_LAMBDA(int i) { // verify: failed: they race
        load(owner(i)) += 1.0;              // <- fault
      });

  Kokkos::parallel_for(
      "follow", n, KOKKOS_LAMBDA(int i) { // verify: failed: index 100 of `load`
        noise(i) = load(next(i));         // <- fault
      });
}
