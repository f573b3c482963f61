// Views that are reset, unmanaged or released by a finalize hook may outlive Kokkos::finalize();
// blocking calls need no fence.
// Ran on Kokkos 4.6.01 with OpenMP; also compiled for the Cuda backend with nvcc 13.0.
// Result: compiles without warnings, and passes its own check

// --- valid
#include <Kokkos_Core.hpp>
#include <cstdio>

static Kokkos::View<double*> cache;

int main(int argc, char* argv[]) {
  Kokkos::initialize(argc, argv);
  cache = Kokkos::View<double*>("cache", 4);
  Kokkos::push_finalize_hook([] { cache = Kokkos::View<double*>(); });

  double raw[4] = {1, 2, 3, 4};
  Kokkos::View<double*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged> wrapped(raw, 4);
  Kokkos::View<double*> work("work", 4);
  Kokkos::deep_copy(work, wrapped);
  Kokkos::parallel_for("double", 4, KOKKOS_LAMBDA(int i) { work(i) *= 2.0; });
  Kokkos::parallel_for("shift", 4, KOKKOS_LAMBDA(int i) { work(i) += 1.0; });
  Kokkos::deep_copy(wrapped, work);
  std::printf("last = %g\n", wrapped(3));
  work = Kokkos::View<double*>();
  Kokkos::finalize();
  return raw[3] == 9.0 ? 0 : 1;
}
