// Nested [&] lambdas, a scratch view, single, and a barrier under a condition that is the same for
// the whole team.
// Ran on Kokkos 4.6.01 with OpenMP; also compiled for the Cuda backend with nvcc 13.0.
// Result: compiles without warnings, and passes its own check

// --- valid
#include <Kokkos_Core.hpp>
#include <cstdio>

using Policy = Kokkos::TeamPolicy<>;
using Scratch = Kokkos::View<double*, Kokkos::DefaultExecutionSpace::scratch_memory_space, Kokkos::MemoryUnmanaged>;

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int rows = 6, cols = 9;
  Kokkos::View<double*> sums("sums", rows);
  auto policy = Policy(rows, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(cols)));
  Kokkos::parallel_for("row_sums", policy, KOKKOS_LAMBDA(const Policy::member_type& team) {
    const int row = team.league_rank();
    if (row % 2 == 1) return;
    Scratch tile(team.team_scratch(0), cols);
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, cols), [&](int c) { tile(c) = c; });
    if (cols > 1) team.team_barrier();
    double total = 0.0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, cols),
                            [&](int c, double& s) { s += tile(cols - 1 - c); }, total);
    Kokkos::single(Kokkos::PerTeam(team), [&]() { sums(row) += total; });
  });
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), sums);
  std::printf("sum = %g\n", host(4));
  return host(4) == 36.0 ? 0 : 1;
}
