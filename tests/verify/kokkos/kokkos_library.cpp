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
  int ghosts;

  void clear() {
    auto own = volumes;
    Kokkos::parallel_for(
        "clear", own.extent(0), KOKKOS_LAMBDA(int i) { own(i) = 0; }); // verify: passed
  }

  void merge() {
    auto own = volumes;
    Kokkos::parallel_for(
        "merge", own.extent(0), KOKKOS_LAMBDA(int i) { // verify: failed: they race
          own(static_cast<int>(sqrt(1.0 * i))) += 1;   // <- fault
        });
  }
};

void between(Kokkos::View<double*> x, int first, int last) {
  Kokkos::parallel_for(
      "between", Kokkos::RangePolicy<>(first, last),
      KOKKOS_LAMBDA(int i) { x(i) = i; }); // verify: passed: iterations
}

template <class Body>
void for_cells(const char* name, int count, const Body& body) {
  Kokkos::parallel_for(name, count, KOKKOS_LAMBDA(int i) { body(i); });
}

void behind_a_wrapper(Kokkos::View<double*> x) {
  for_cells("own", x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = 0; }); // verify: passed
  for_cells("root", x.extent(0), KOKKOS_LAMBDA(int i) { // verify: failed: they race
    x(static_cast<int>(sqrt(1.0 * i))) += 1;            // <- fault
  });
}
