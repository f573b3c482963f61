// The policy runs over (ny, nx) while the view is allocated (nx, ny), so the second index passes
// its extent.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; wrong result: marked = 32, expected 60

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  constexpr int nx = 12, ny = 5;
  Kokkos::View<int**> mask("mask", nx, ny);
  using Policy = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
  Kokkos::parallel_for("mark", Policy({0, 0}, {ny, nx}), KOKKOS_LAMBDA(int i, int j) {
    mask(i, j) = 1;  // error: kokkos-view-index
  });
  int marked = 0;
  Kokkos::parallel_reduce("count", Policy({0, 0}, {nx, ny}),
      KOKKOS_LAMBDA(int i, int j, int& sum) { sum += mask(i, j); }, marked);
  std::printf("marked = %d, expected 60\n", marked);
  return marked == 60 ? 0 : 1;
}

// --- repaired
int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  constexpr int nx = 12, ny = 5;
  Kokkos::View<int**> mask("mask", nx, ny);
  using Policy = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
  Kokkos::parallel_for("mark", Policy({0, 0}, {nx, ny}), KOKKOS_LAMBDA(int i, int j) {
    mask(i, j) = 1;
  });
  int marked = 0;
  Kokkos::parallel_reduce("count", Policy({0, 0}, {nx, ny}),
      KOKKOS_LAMBDA(int i, int j, int& sum) { sum += mask(i, j); }, marked);
  std::printf("marked = %d, expected 60\n", marked);
  return marked == 60 ? 0 : 1;
}
