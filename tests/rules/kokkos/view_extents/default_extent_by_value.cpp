// Kokkos ignores an extent that has its default value, however that is spelled.
#include <Kokkos_Core.hpp>
#define NO_EXTENT KOKKOS_INVALID_INDEX

void make(size_t n) {
  Kokkos::View<double*> named("named", n, KOKKOS_INVALID_INDEX);
  Kokkos::View<double*> aliased("aliased", n, NO_EXTENT);
  Kokkos::View<double*> spelled("spelled", n, ~size_t(0));
  Kokkos::View<double*> extra("extra", n, 3);  // error: kokkos-view-extents
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { aliased(i) = 0; });
}
