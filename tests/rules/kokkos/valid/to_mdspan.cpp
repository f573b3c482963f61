// A kernel writes through the `mdspan` of a view.
// Compiled with `scripts/check-models`, not run.

// --- accepted
#include <Kokkos_Core.hpp>
void f(Kokkos::View<double**> x) {
  auto m = x.to_mdspan();
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { m(i, 0) = 1; });
}
