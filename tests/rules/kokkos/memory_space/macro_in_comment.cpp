#include <Kokkos_Core.hpp>

#ifdef WITH_DEVICE
#define VERBOSE 1  // Some day: #define FOR_ALL Kokkos::parallel_for
#endif

void clear(int n) {
  Kokkos::View<double*> x("x", n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) = 1; });
  x(0) = 0;  // warning: kokkos-memory-space
}
