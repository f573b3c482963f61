// A view declared in main is still alive when Kokkos::finalize() runs.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; aborts: Kokkos allocation "ones" is being deallocated
// after Kokkos::finalize was called
// See https://github.com/kokkos/kokkos-tutorials/issues/9

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
int main(int argc, char* argv[]) {
  Kokkos::initialize(argc, argv);
  double sum = 0.0;
  Kokkos::View<double*> ones("ones", 10);  // error: kokkos-view-lifetime
  Kokkos::deep_copy(ones, 1.0);
  Kokkos::parallel_reduce("sum", 10, KOKKOS_LAMBDA(int i, double& s) { s += ones(i); }, sum);
  Kokkos::finalize();
  return sum == 10.0 ? 0 : 1;
}

// --- repaired
int main(int argc, char* argv[]) {
  Kokkos::initialize(argc, argv);
  double sum = 0.0;
  {
    Kokkos::View<double*> ones("ones", 10);
    Kokkos::deep_copy(ones, 1.0);
    Kokkos::parallel_reduce("sum", 10, KOKKOS_LAMBDA(int i, double& s) { s += ones(i); }, sum);
  }
  Kokkos::finalize();
  return sum == 10.0 ? 0 : 1;
}
