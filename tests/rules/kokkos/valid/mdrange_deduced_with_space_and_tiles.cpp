// MDRangePolicy(host, lower, upper, tiles) deduces the host space and rank 2.
// Ran on Kokkos 5.0.2, Serial, g++ 12 -std=c++20, compiled and run.

// --- valid
#include <Kokkos_Core.hpp>

int main(int argc, char** argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double**, Kokkos::HostSpace> x("x", 4, 4);
  Kokkos::DefaultHostExecutionSpace host;
  Kokkos::parallel_for(Kokkos::MDRangePolicy(host, {0, 0}, {4, 4}, {2, 2}),
                       [&](int i, int j) { x(i, j) = i; });
}
