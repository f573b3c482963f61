// A LayoutRight host matrix is copied straight into a LayoutLeft matrix in the default memory
// space.
// Model-labelled: judged from the documentation and source of Kokkos; not run on a GPU; it compiles
// and runs with Kokkos 4.6.01 on OpenMP, and was given to nvcc 13.0.
// With the fault: passes on OpenMP with no warning; nvcc: silent; expected, not run: on a GPU
// deep_copy throws "no available copy mechanism"
// See https://github.com/kokkos/kokkos/pull/6675

#include <Kokkos_Core.hpp>
#include <cstdio>

using DeviceMatrix = Kokkos::View<double**, Kokkos::LayoutLeft>;
using HostMatrix = Kokkos::View<double**, Kokkos::LayoutRight, Kokkos::HostSpace>;

// --- faulty [no kernel]
DeviceMatrix to_device(const HostMatrix& input) {
  DeviceMatrix matrix("matrix", input.extent(0), input.extent(1));
  Kokkos::deep_copy(matrix, input);  // warning: kokkos-deep-copy-mismatch
  return matrix;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  HostMatrix input("input", 6, 4);
  input(5, 1) = 3.0;
  auto back = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), to_device(input));
  std::printf("m(5,1) = %g, expected 3\n", back(5, 1));
  return back(5, 1) == 3.0 ? 0 : 1;
}

// --- repaired [no kernel]
DeviceMatrix to_device(const HostMatrix& input) {
  DeviceMatrix matrix("matrix", input.extent(0), input.extent(1));
  auto staging = Kokkos::create_mirror_view(matrix);
  Kokkos::deep_copy(staging, input);
  Kokkos::deep_copy(matrix, staging);
  return matrix;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  HostMatrix input("input", 6, 4);
  input(5, 1) = 3.0;
  auto back = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), to_device(input));
  std::printf("m(5,1) = %g, expected 3\n", back(5, 1));
  return back(5, 1) == 3.0 ? 0 : 1;
}
