// A kernel on the default execution space reads the host mirror of a table.
// Model-labelled: judged from the documentation and source of Kokkos; not run on a GPU; it compiles
// and runs with Kokkos 4.6.01 on OpenMP, and was given to nvcc 13.0.
// With the fault: passes on OpenMP with no warning; nvcc: silent; expected, not run: on a GPU
// Kokkos aborts with "attempt to access inaccessible memory space"
// See https://github.com/kokkos/kokkos/issues/1560

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  constexpr int order = 4;
  Kokkos::View<double*> weights("weights", order);
  auto h_weights = Kokkos::create_mirror_view(weights);
  for (int q = 0; q < order; ++q) h_weights(q) = 0.5;
  Kokkos::deep_copy(weights, h_weights);
  double sum = 0.0;
  Kokkos::parallel_reduce("quadrature", order, KOKKOS_LAMBDA(int q, double& s) {
    s += h_weights(q);  // warning: kokkos-memory-space
  }, sum);
  std::printf("sum = %g, expected 2\n", sum);
  return sum == 2.0 ? 0 : 1;
}

// --- repaired
int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  constexpr int order = 4;
  Kokkos::View<double*> weights("weights", order);
  auto h_weights = Kokkos::create_mirror_view(weights);
  for (int q = 0; q < order; ++q) h_weights(q) = 0.5;
  Kokkos::deep_copy(weights, h_weights);
  double sum = 0.0;
  Kokkos::parallel_reduce("quadrature", order, KOKKOS_LAMBDA(int q, double& s) {
    s += weights(q);
  }, sum);
  std::printf("sum = %g, expected 2\n", sum);
  return sum == 2.0 ? 0 : 1;
}
