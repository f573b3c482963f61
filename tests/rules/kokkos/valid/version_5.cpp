// A program may insist on Kokkos 5.
// Compiled with `scripts/check-models`, not run.

// --- accepted [Kokkos 5]
#include <Kokkos_Core.hpp>
#if KOKKOS_VERSION < 50000
#error "needs Kokkos 5"
#endif
void f(Kokkos::View<double*> x) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = 1; });
}
