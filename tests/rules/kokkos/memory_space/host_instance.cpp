#include <Kokkos_Core.hpp>

template <class Space>
void fill(Kokkos::View<double*, Space> x) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) {
    x(i) = 1;  // assumed: host-instance-for-host-builds
  });
}

template void fill<Kokkos::HostSpace>(Kokkos::View<double*, Kokkos::HostSpace>);
