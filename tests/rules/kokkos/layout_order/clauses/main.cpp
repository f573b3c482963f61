// Model-labelled.
#include <Kokkos_Core.hpp>

// --- the parallel index comes last in the default layout
void sums(Kokkos::View<float**> a, Kokkos::View<float*> out, int n, int m) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    for (int j = 0; j < m; ++j) out(i) += a(j, i);  // note: kokkos-layout-order: 32 sectors of `a` for each request, where 4 would do
  });
}

// --- it comes last in LayoutRight, and first in the default layout
void copy(Kokkos::View<float**, Kokkos::LayoutRight> a, Kokkos::View<float**> b, int n, int m) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    for (int j = 0; j < m; ++j) b(i, j) = a(j, i);
  });
}

// --- short rows
void clear(Kokkos::View<double* [3], Kokkos::LayoutRight> a, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    for (int j = 0; j < 3; ++j) a(i, j) = 0;
  });
}

// --- on the host
void clear(Kokkos::View<float**, Kokkos::HostSpace> a, int n, int m) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, n), [=](int i) {
    for (int j = 0; j < m; ++j) a(i, j) = 0;
  });
}
