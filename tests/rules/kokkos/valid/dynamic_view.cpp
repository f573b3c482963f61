// A `DynamicView` grows on the host and is written in a kernel.
// Compiled with `scripts/check-models`, not run.

// --- accepted
#include <Kokkos_Core.hpp>
#include <Kokkos_DynamicView.hpp>
void f() {
  Kokkos::Experimental::DynamicView<double*> x("x", 16, 1024);
  x.resize_serial(32);
  Kokkos::parallel_for(32, KOKKOS_LAMBDA(int i) { x(i) = 1; });
}
