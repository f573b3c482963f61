// Each iteration allocates a labelled work view inside the kernel.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; hangs
// See https://github.com/kokkos/kokkos/issues/97

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
void element_traces(Kokkos::View<double*> trace, int nodes) {
  Kokkos::parallel_for("element_traces", trace.extent(0), KOKKOS_LAMBDA(int e) {
    Kokkos::View<double*> work("work", nodes);  // error: kokkos-alloc-in-kernel
    for (int a = 0; a < nodes; ++a) work(a) = a + e;
    double sum = 0.0;
    for (int a = 0; a < nodes; ++a) sum += work(a);
    trace(e) = sum;
  });
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double*> trace("trace", 16);
  element_traces(trace, 4);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), trace);
  std::printf("trace = %g, expected 10\n", host(1));
  return host(1) == 10.0 ? 0 : 1;
}

// --- repaired
void element_traces(Kokkos::View<double*> trace, int nodes) {
  Kokkos::View<double**> pool("work", trace.extent(0), nodes);
  Kokkos::parallel_for("element_traces", trace.extent(0), KOKKOS_LAMBDA(int e) {
    auto work = Kokkos::subview(pool, e, Kokkos::ALL);
    for (int a = 0; a < nodes; ++a) work(a) = a + e;
    double sum = 0.0;
    for (int a = 0; a < nodes; ++a) sum += work(a);
    trace(e) = sum;
  });
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double*> trace("trace", 16);
  element_traces(trace, 4);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), trace);
  std::printf("trace = %g, expected 10\n", host(1));
  return host(1) == 10.0 ? 0 : 1;
}
