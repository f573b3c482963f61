// Complex numbers have all the trigonometric and hyperbolic functions.
// Compiled with `scripts/check-models`, not run.

// --- accepted
#include <Kokkos_Core.hpp>
void f(Kokkos::View<Kokkos::complex<double>*> x) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = Kokkos::tanh(x(i)); });
}
