// A node of a graph is recorded on the host and runs on the device.
// Compiled with `scripts/check-models`, not run.

// --- accepted [no kernel]
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
void f(Kokkos::View<double*> x) {
  auto g = Kokkos::Experimental::create_graph(Kokkos::DefaultExecutionSpace(), [&](auto root) {
    root.then_parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) += i; });
  });
  g.submit();
}
