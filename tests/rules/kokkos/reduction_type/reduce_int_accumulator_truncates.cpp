// Fractional cell volumes are added into an int accumulator, which drops each of them.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; wrong result: total = 0, expected 100

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int cells = 400;
  Kokkos::View<double*> volume("volume", cells);
  Kokkos::deep_copy(volume, 0.25);
  int total = 0;
  Kokkos::parallel_reduce("total_volume", cells,
      KOKKOS_LAMBDA(int c, int& sum) { sum += volume(c); }, total);  // error: kokkos-reduction-type
  std::printf("total = %g, expected 100\n", static_cast<double>(total));
  return total == 100 ? 0 : 1;
}

// --- repaired
int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int cells = 400;
  Kokkos::View<double*> volume("volume", cells);
  Kokkos::deep_copy(volume, 0.25);
  double total = 0;
  Kokkos::parallel_reduce("total_volume", cells,
      KOKKOS_LAMBDA(int c, double& sum) { sum += volume(c); }, total);
  std::printf("total = %g, expected 100\n", static_cast<double>(total));
  return total == 100 ? 0 : 1;
}
