// partition_space gives an array since 4.7.
// Compiled with `scripts/check-models`, not run.

// --- accepted [Kokkos 5]
#include <Kokkos_Core.hpp>
void f(Kokkos::View<double*> x) {
  auto [a, b] = Kokkos::Experimental::partition_space(Kokkos::DefaultExecutionSpace(), 1, 1);
  Kokkos::parallel_for(Kokkos::RangePolicy<>(a, 0, x.extent(0)), KOKKOS_LAMBDA(int i) { x(i) = 1; });
}
