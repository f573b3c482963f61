// A view converts to its uniform types.
// Compiled with `scripts/check-models`, not run.

// --- accepted
#include <Kokkos_Core.hpp>
using V = Kokkos::View<double*>;
void f(V x) {
  V::uniform_runtime_const_type c = x;
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = c(i); });
}
