// Iterations whose index has the same remainder increment one bin without an atomic.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; wrong result: total = 1376483, expected 2000000
// (varies from run to run)

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
struct BinByColor {
  static constexpr int colors = 4;
  Kokkos::View<long*> counts;

  KOKKOS_INLINE_FUNCTION void operator()(int cell) const {
    const int color = cell % colors;
    counts(color) += 1;  // error: kokkos-view-race
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int cells = 2000000;
  Kokkos::View<long*> counts("counts", BinByColor::colors);
  Kokkos::parallel_for("bin", cells, BinByColor{counts});
  auto h = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts);
  const long total = h(0) + h(1) + h(2) + h(3);
  std::printf("total = %ld, expected %d\n", total, cells);
  return total == cells ? 0 : 1;
}

// --- repaired
struct BinByColor {
  static constexpr int colors = 4;
  Kokkos::View<long*> counts;

  KOKKOS_INLINE_FUNCTION void operator()(int cell) const {
    const int color = cell % colors;
    Kokkos::atomic_add(&counts(color), 1L);
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int cells = 2000000;
  Kokkos::View<long*> counts("counts", BinByColor::colors);
  Kokkos::parallel_for("bin", cells, BinByColor{counts});
  auto h = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts);
  const long total = h(0) + h(1) + h(2) + h(3);
  std::printf("total = %ld, expected %d\n", total, cells);
  return total == cells ? 0 : 1;
}
