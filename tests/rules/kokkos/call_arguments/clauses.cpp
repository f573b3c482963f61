#include <Kokkos_Core.hpp>
#include <cmath>

template <class T>
KOKKOS_INLINE_FUNCTION T ratio(T a, T b) { return a / (b + 1e-30); }

// --- a misplaced parenthesis
void compare(Kokkos::View<double*> x, Kokkos::View<double*> y) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) {
    x(i) = ratio(std::abs(x(i), y(i)));  // error: kokkos-call-arguments: `abs` takes at most 1
  });
}

// --- too few for a template
void compare(Kokkos::View<double*> x) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) {
    x(i) = ratio(x(i));  // error: kokkos-call-arguments: `ratio` needs 2
  });
}

// --- the right numbers
void compare(Kokkos::View<double*> x, Kokkos::View<double*> y) {
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) { x(i) = std::abs(ratio(x(i), y(i))); });
}
