// Three loop bodies pass through one wrapper.
// Model-labelled.

// --- valid
#include <Kokkos_Core.hpp>

template <typename Body>
void each_cell(int rows, int columns, const Body& body) {
  Kokkos::parallel_for(rows * columns, KOKKOS_LAMBDA(int cell) {
    int row = cell / columns;
    body(row, cell - row * columns);
  });
}

int main() {
  Kokkos::ScopeGuard guard;
  Kokkos::View<double**> a("a", 8, 16), b("b", 8, 16);
  each_cell(8, 16, KOKKOS_LAMBDA(int j, int i) { a(j, i) = j + i; });
  each_cell(8, 16, KOKKOS_LAMBDA(int j, int i) { b(j, i) = 2 * a(j, i); });
  each_cell(8, 16, KOKKOS_LAMBDA(int j, int i) { a(j, i) -= b(j, i); });
  Kokkos::fence();
}
