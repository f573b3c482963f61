#include <Kokkos_Core.hpp>

double dot(Kokkos::View<const double*> x, Kokkos::View<const double*> y) {
  double sum = 0;
  Kokkos::parallel_reduce(
      "dot", x.extent(0),
      KOKKOS_LAMBDA(int i, double& part) { // verify: passed
        part += x(i) * y(i);
      },
      sum);
  return sum;
}

void permute(Kokkos::View<double*> to, Kokkos::View<double*> from, Kokkos::View<int*> order) {
  Kokkos::parallel_for(
      "permute", from.extent(0),
      KOKKOS_LAMBDA(int i) { // verify: inconclusive: `order` has no repeats
        to(order(i)) = from(i);
      });
}

void inherit(Kokkos::View<float* [3]> points) {
  const int n = points.extent(0);
  Kokkos::parallel_for(
      "inherit", n, KOKKOS_LAMBDA(int i) { // verify: failed: they race
        const int first = static_cast<int>(sqrt(1.0 * i));
        points(i, 0) = points(first, 0); // <- fault
      });
}

double timed_fill(Kokkos::View<double*> x) {
  static int calls = 0;
  Kokkos::parallel_for("fill", x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = i; }); // verify: passed
  return ++calls;
}

struct Mesh {
  Kokkos::View<double*> volumes;
  void clear() {
    auto own = volumes;
    Kokkos::parallel_for(
        "clear", own.extent(0), KOKKOS_LAMBDA(int i) { own(i) = 0; }); // verify: skipped: no `main`
  }
};
