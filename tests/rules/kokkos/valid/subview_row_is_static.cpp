// A row of a View<double*[3]> is a View<double[3]>, so its mirror type takes no extent.
// Compiled with `scripts/check-models`, not run.

// --- accepted [no kernel]
#include <Kokkos_Core.hpp>

int main(int argc, char** argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double*[3]> x("x", 8);
  auto row = Kokkos::subview(x, 2, Kokkos::ALL);
  decltype(row)::host_mirror_type saved("saved");
  Kokkos::deep_copy(saved, row);
  return saved.extent(0) == 3 ? 0 : 1;
}
