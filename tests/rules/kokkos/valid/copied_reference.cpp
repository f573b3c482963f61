// `KOKKOS_LAMBDA` copies what a reference names, even an element of a host view.
#include <Kokkos_Core.hpp>

struct Window {
  int start;
  double weight;
};

void weigh(Kokkos::View<Window*, Kokkos::HostSpace> windows, Kokkos::View<double*> x, int n) {
  const Window& window = windows(0);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(window.start + i) *= window.weight; });
}
