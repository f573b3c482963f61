#include <Kokkos_Core.hpp>
#include <cmath>
#include <vector>

using View = Kokkos::View<double*>;
using HostView = Kokkos::View<double*, Kokkos::HostSpace>;
using Shared = Kokkos::View<double*, Kokkos::SharedSpace>;

double unmarked(double x) { return x; }
constexpr double folded(double x) { return x; }
KOKKOS_INLINE_FUNCTION double first(View v) { return v(0); }
KOKKOS_INLINE_FUNCTION double marked(double x) {
  KOKKOS_IF_ON_HOST((return unmarked(x);))
  return std::sqrt(folded(x));
}

void calls(View v, View w, std::vector<double> table, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) = marked(first(w)) + std::min(1, i); });
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, n), [=](int i) { unmarked(table[i]); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) = unmarked(i); });  // warning: kokkos-host-call: `unmarked`
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) = table[i]; });  // warning: kokkos-host-call: std::vector
}

void allocations(Kokkos::View<double**> grid, double* memory, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    auto row = Kokkos::subview(grid, i, Kokkos::ALL);
    View wrapped(memory, n);
    View owned("owned", n);  // error: kokkos-alloc-in-kernel
  });
}

double spaces(View device, HostView host, int n) {
  auto mirror = Kokkos::create_mirror_view(device);
  Kokkos::parallel_for(device.extent(0), KOKKOS_LAMBDA(int i) { device(i) = host(i); });  // warning: kokkos-memory-space: in host memory
  Kokkos::deep_copy(mirror, device);
  return mirror(0) + host(0) + device(0);  // warning: kokkos-memory-space: in device memory
}

void unseen();
double fences(Shared shared, int n) {
  double sum = 0;
  const auto fill = KOKKOS_LAMBDA(int i) { shared(i) = i; };
  Kokkos::parallel_for(n, fill);
  Kokkos::fence();
  sum += shared(0);
  Kokkos::parallel_for(n, fill);
  unseen();
  sum += shared(1);
  Kokkos::parallel_for(n, fill);
  return sum + shared(2);  // warning: kokkos-missing-fence
}
