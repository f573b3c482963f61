// team_barrier() sits inside a TeamThreadRange loop, so threads call it a different number of
// times.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; hangs
// See https://github.com/kokkos/kokkos/issues/1596

#include <Kokkos_Core.hpp>
#include <cstdio>

using Policy = Kokkos::TeamPolicy<>;

// --- faulty
void mirror_columns(Kokkos::View<int**> in, Kokkos::View<int**> out, int team_size) {
  const int levels = in.extent_int(1);
  Kokkos::parallel_for("mirror", Policy(in.extent_int(0), team_size), KOKKOS_LAMBDA(const Policy::member_type& team) {
    const int col = team.league_rank();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, levels), [&](int k) {
      in(col, k) = k;
      team.team_barrier();  // error: kokkos-divergent-barrier
    });
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, levels), [&](int k) {
      out(col, k) = in(col, levels - 1 - k);
    });
  });
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int**> in("in", 4, 7), out("out", 4, 7);
  mirror_columns(in, out, Kokkos::DefaultExecutionSpace().concurrency() > 1 ? 2 : 1);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), out);
  std::printf("out = %d, expected 6\n", host(3, 0));
  return host(3, 0) == 6 ? 0 : 1;
}

// --- repaired
void mirror_columns(Kokkos::View<int**> in, Kokkos::View<int**> out, int team_size) {
  const int levels = in.extent_int(1);
  Kokkos::parallel_for("mirror", Policy(in.extent_int(0), team_size), KOKKOS_LAMBDA(const Policy::member_type& team) {
    const int col = team.league_rank();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, levels), [&](int k) {
      in(col, k) = k;
    });
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, levels), [&](int k) {
      out(col, k) = in(col, levels - 1 - k);
    });
  });
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int**> in("in", 4, 7), out("out", 4, 7);
  mirror_columns(in, out, Kokkos::DefaultExecutionSpace().concurrency() > 1 ? 2 : 1);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), out);
  std::printf("out = %d, expected 6\n", host(3, 0));
  return host(3, 0) == 6 ? 0 : 1;
}
