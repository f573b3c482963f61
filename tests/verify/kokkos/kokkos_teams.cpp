#include <Kokkos_Core.hpp>

using Team = Kokkos::TeamPolicy<>::member_type;
using Scratch = Kokkos::View<double*, Kokkos::DefaultExecutionSpace::scratch_memory_space,
                             Kokkos::MemoryUnmanaged>;

int main(int argc, char** argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int*> mirror("mirror", 8), far("far", 300);
  Kokkos::View<double**> out("out", 3, 8);
  Kokkos::View<double*> line("line", 300);
  Kokkos::parallel_for(
      "fill", 300, KOKKOS_LAMBDA(int i) { // verify: passed
        far(i) = i == 143 ? 0 : i;
        if (i < 8)
          mirror(i) = 7 - i;
      });
  const auto teams = Kokkos::TeamPolicy<>(3, Kokkos::AUTO, 4)
                         .set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(8)));

  Kokkos::parallel_for(
      "collectives", teams, KOKKOS_LAMBDA(const Team& team) { // verify: passed
        int sum = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, 10), [&](int k, int& part) { part += k; }, sum);
        int last = team.team_rank();
        team.team_broadcast(last, team.team_size() - 1);
        if (team.team_size() < 2 || sum != 45 || last != team.team_size() - 1 ||
            team.team_scan(1) != team.team_rank())
          Kokkos::abort("a collective is wrong");
      });

  Kokkos::parallel_for(
      "no_barrier", teams, KOKKOS_LAMBDA(const Team& team) { // verify: failed: they race
        Scratch tile(team.team_scratch(0), 8);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 8), [&](int k) {
          tile(far(k)) = k; // <- fault
        });
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 8), [&](int k) {
          out(team.league_rank(), k) = tile(mirror(k));
        });
      });

  Kokkos::parallel_for(
      "lanes", teams, KOKKOS_LAMBDA(const Team& team) { // verify: failed: they race
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 1), [&](int) {
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 8), [&](int k) {
            out(team.league_rank(), mirror(k) / 2) += 1; // <- fault
          });
        });
      });

  Kokkos::parallel_for(
      "far_apart", 300, KOKKOS_LAMBDA(int i) { // verify: failed: iteration 143
        line(far(i)) += 1;                     // <- fault
      });
}
