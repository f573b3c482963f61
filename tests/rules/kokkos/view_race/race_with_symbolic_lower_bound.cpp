// All iterations of RangePolicy(is, ie) update s(0); found only if the range starts at 0.
// Model-labelled.

// --- faulty
#include <Kokkos_Core.hpp>
void total(Kokkos::View<double*> u, Kokkos::View<double*> s, int is, int ie) {
  Kokkos::parallel_for("total", Kokkos::RangePolicy<>(is, ie), KOKKOS_LAMBDA(int i) { s(0) += u(i); });  // error: kokkos-view-race
}

// --- repaired
#include <Kokkos_Core.hpp>
void total(Kokkos::View<double*> u, Kokkos::View<double*> s, int is, int ie) {
  Kokkos::parallel_for("total", Kokkos::RangePolicy<>(is, ie), KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&s(0), u(i)); });
}
