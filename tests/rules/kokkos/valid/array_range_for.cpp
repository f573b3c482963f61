// A `Kokkos::Array` works in a range-based `for`.
// Compiled with `scripts/check-models`, not run.

// --- accepted
#include <Kokkos_Core.hpp>
void f(Kokkos::View<double*> x) {
  Kokkos::Array<double, 3> w{1, 2, 3};
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { for (double a : w) x(i) += a; });
}
