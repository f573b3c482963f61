// SIMD values are loaded from a view and stored to it.
// Compiled with `scripts/check-models`, not run.

// --- accepted [Kokkos 5]
#include <Kokkos_Core.hpp>
#include <Kokkos_SIMD.hpp>
void f(Kokkos::View<double*> x) {
  using S = Kokkos::Experimental::simd<double>;
  Kokkos::parallel_for(x.extent(0) / S::size(), KOKKOS_LAMBDA(int i) {
    S a = Kokkos::Experimental::simd_unchecked_load<S>(&x(i * S::size()), Kokkos::Experimental::simd_flag_default);
    Kokkos::Experimental::simd_unchecked_store(Kokkos::sqrt(a), &x(i * S::size()), Kokkos::Experimental::simd_flag_default);
  });
}
