// StaticBatchSize is a policy trait since 5.0.
// Compiled with `scripts/check-models`, not run.

// --- accepted [Kokkos 5]
#include <Kokkos_Core.hpp>
void f(Kokkos::View<double*> x) {
  using P = Kokkos::RangePolicy<Kokkos::Experimental::StaticBatchSize<4>>;
  Kokkos::parallel_for(P(0, x.extent(0)), KOKKOS_LAMBDA(int i) { x(i) = 1; });
}
