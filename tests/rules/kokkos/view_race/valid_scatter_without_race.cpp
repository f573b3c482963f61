// Atomic views, a permutation, a red-black sweep, a same-value flag and a scan's final pass do not
// race.
// Ran on Kokkos 4.6.01 with OpenMP; also compiled for the Cuda backend with nvcc 13.0.
// Result: compiles without warnings, and passes its own check

// --- valid
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int n = 64;
  Kokkos::View<int*> bins("bins", 4), perm("perm", n), u("u", n), packed("packed", n);
  Kokkos::View<int> flag("flag");
  Kokkos::View<int*, Kokkos::MemoryTraits<Kokkos::Atomic>> atomic_bins = bins;
  Kokkos::parallel_for("init", n, KOKKOS_LAMBDA(int i) {
    perm(i) = n - 1 - i;
    atomic_bins(i % 4) += 1;
  });
  Kokkos::parallel_for("permute", n, KOKKOS_LAMBDA(int i) { u(perm(i)) += i; });  // note: kokkos-possible-race
  Kokkos::parallel_for("red", Kokkos::RangePolicy<>(1, n / 2), KOKKOS_LAMBDA(int k) {
    u(2 * k) = (u(2 * k - 1) + u(2 * k + 1)) / 2;
  });
  Kokkos::parallel_for("flag", n, KOKKOS_LAMBDA(int i) { if (u(i) > 10) flag() = 1; });
  int kept = 0;
  Kokkos::parallel_scan("compact", n, KOKKOS_LAMBDA(int i, int& slot, bool last_pass) {
    if (u(i) % 2 == 0) {
      if (last_pass) packed(slot) = i;
      ++slot;
    }
  }, kept);
  std::printf("kept = %d\n", kept);
  return kept == 32 ? 0 : 1;
}
