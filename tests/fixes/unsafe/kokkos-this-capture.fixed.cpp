#include <Kokkos_Core.hpp>

struct Tracers {
  Kokkos::View<double*> age;
  void advance(double dt) {
    Kokkos::parallel_for(age.extent(0), KOKKOS_CLASS_LAMBDA(int i) { age(i) += dt; });
  }
};
