// Static extents, resize, rank-reducing subviews, access() with spare zeros and a converting
// deep_copy are all legal.
// Ran on Kokkos 4.6.01 with OpenMP; also compiled for the Cuda backend with nvcc 13.0.
// Result: compiles without warnings, and passes its own check

// --- valid
#include <Kokkos_Core.hpp>
#include <cstdio>

template <class V>
KOKKOS_INLINE_FUNCTION double first(const V& v) {
  if constexpr (V::rank == 1) return v(0);
  else return v(0, 0);
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double* [3]> a("a", 8), b("b", 8, 3);
  Kokkos::View<double[8]> column("column");
  Kokkos::View<double*> grown("grown", 2);
  Kokkos::View<float*> single("single", 8);
  Kokkos::deep_copy(a, 2.0);
  Kokkos::deep_copy(b, a);
  Kokkos::deep_copy(column, Kokkos::subview(b, Kokkos::ALL, 1));
  Kokkos::resize(grown, 8);
  Kokkos::deep_copy(grown, column);
  Kokkos::deep_copy(single, grown);
  double sum = 0.0;
  Kokkos::parallel_reduce("sum", 8, KOKKOS_LAMBDA(int i, double& s) {
    s += single.access(i, 0, 0) + grown[i] + first(a) + first(grown);
  }, sum);
  std::printf("sum = %g\n", sum);
  return sum == 64.0 ? 0 : 1;
}
