#include <Kokkos_Core.hpp>

#ifdef WITH_DEVICE
#  define FOR_ALL(i, n, body) Kokkos :: parallel_for(n, KOKKOS_LAMBDA(int i) body)
#else
#  define FOR_ALL(i, n, body) for (int i = 0; i < n; ++i) body
#endif

void clear(int n) {
  Kokkos::View<double*> x("x", n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) = 1; });
  FOR_ALL(i, n, { x(i) = 0; });  // assumed: macro-may-dispatch
}
