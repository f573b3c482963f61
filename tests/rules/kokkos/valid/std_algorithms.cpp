// A standard algorithm waits for the device, so the host may then read shared memory.
// Compiled with `scripts/check-models`, not run.

// --- accepted
#include <Kokkos_Core.hpp>
#include <Kokkos_StdAlgorithms.hpp>
int main(int c, char** v) { Kokkos::ScopeGuard g(c, v);
  Kokkos::View<double*, Kokkos::SharedSpace> x("x", 8);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) = i; });
  double s = Kokkos::Experimental::reduce(Kokkos::DefaultExecutionSpace(), x);
  return s + x(0) != 28;
}
