#include <Kokkos_Core.hpp>

void fill(Kokkos::View<double*> x, double value) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = value; });
}
