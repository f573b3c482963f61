// deep_copy is given a source with two ghost cells and a destination without them.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; aborts: Deprecation Error: Kokkos::deep_copy extents
// of views don't match: snapshot(16) state(18)
// See https://github.com/kokkos/kokkos/issues/1589

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty [no kernel]
Kokkos::View<double*> snapshot_interior(int cells) {
  constexpr int ghosts = 1;
  Kokkos::View<double*> state("state", cells + 2 * ghosts);
  Kokkos::View<double*> snapshot("snapshot", cells);
  Kokkos::deep_copy(state, 7.0);
  Kokkos::deep_copy(snapshot, state);  // error: kokkos-deep-copy-mismatch
  return snapshot;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), snapshot_interior(16));
  std::printf("snapshot = %g, expected 7\n", host(0));
  return host(0) == 7.0 ? 0 : 1;
}

// --- repaired [no kernel]
Kokkos::View<double*> snapshot_interior(int cells) {
  constexpr int ghosts = 1;
  Kokkos::View<double*> state("state", cells + 2 * ghosts);
  Kokkos::View<double*> snapshot("snapshot", cells);
  Kokkos::deep_copy(state, 7.0);
  Kokkos::deep_copy(snapshot, Kokkos::subview(state, Kokkos::make_pair(ghosts, cells + ghosts)));
  return snapshot;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), snapshot_interior(16));
  std::printf("snapshot = %g, expected 7\n", host(0));
  return host(0) == 7.0 ? 0 : 1;
}
