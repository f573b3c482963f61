// Model-labelled.
#include <Kokkos_Core.hpp>

// --- a sum
void rows(Kokkos::View<double**> a, int n, int m) {
  Kokkos::View<double*> sums(Kokkos::ViewAllocateWithoutInitializing("sums"), n);
  Kokkos::parallel_for("rows", n, KOKKOS_LAMBDA(int i) {
    for (int j = 0; j < m; ++j) sums(i) += a(i, j);  // warning: kokkos-uninitialized-view: adds to `sums`
  });
}

// --- it is filled first
void rows(Kokkos::View<double**> a, int n, int m) {
  Kokkos::View<double*> sums(Kokkos::ViewAllocateWithoutInitializing("sums"), n);
  Kokkos::deep_copy(sums, 0.0);
  Kokkos::parallel_for("rows", n, KOKKOS_LAMBDA(int i) {
    for (int j = 0; j < m; ++j) sums(i) += a(i, j);
  });
}

// --- the kernel sets it
void rows(Kokkos::View<double**> a, int n, int m) {
  Kokkos::View<double*> sums(Kokkos::view_alloc("sums", Kokkos::WithoutInitializing), n);
  Kokkos::parallel_for("rows", n, KOKKOS_LAMBDA(int i) {
    sums(i) = 0;
    for (int j = 0; j < m; ++j) sums(i) += a(i, j);
  });
}
