#include <Kokkos_Core.hpp>

void sum(Kokkos::View<double*> total, int n) {
  mylib::for_each(n, KOKKOS_LAMBDA(int i) { total(0) += i; });
}
