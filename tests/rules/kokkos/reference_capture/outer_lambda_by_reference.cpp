// The outermost kernel lambda captures by reference, which Kokkos forbids and a GPU build rejects.
// Model-labelled: judged from the documentation and source of Kokkos; not run on a GPU; it compiles
// and runs with Kokkos 4.6.01 on OpenMP, and was given to nvcc 13.0.
// With the fault: passes on OpenMP with no warning; nvcc: error: calling a constexpr __host__
// function("operator()") from a __device__ function("exec_range") is not allowed; the Kokkos guide
// calls [&] on a dispatched lambda a violation of its semantics

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int n = 128;
  Kokkos::View<double*> x("x", n);
  double spacing = 0.5 * argc;
  Kokkos::parallel_for("coordinates", n, [&](int i) { x(i) = spacing * i; });  // warning: kokkos-reference-capture
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  std::printf("x(4) = %g, expected 2\n", host(4));
  return host(4) == 2.0 ? 0 : 1;
}

// --- repaired
int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int n = 128;
  Kokkos::View<double*> x("x", n);
  double spacing = 0.5 * argc;
  Kokkos::parallel_for("coordinates", n, KOKKOS_LAMBDA(int i) { x(i) = spacing * i; });
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  std::printf("x(4) = %g, expected 2\n", host(4));
  return host(4) == 2.0 ? 0 : 1;
}
