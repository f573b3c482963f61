// A wrapper folds two loops into one range. Model-labelled.
#include <Kokkos_Core.hpp>

template <typename Body>
void loop(const char* label, int jl, int ju, int il, int iu, const Body& body) {
  const int nj = ju - jl + 1;
  const int ni = iu - il + 1;
  Kokkos::parallel_for(label, nj * ni, KOKKOS_LAMBDA(int index) {
    const int j = index / ni;
    const int i = index - j * ni;
    body(j + jl, i + il);
  });
}

// --- it reads the row that another iteration writes
void smooth(Kokkos::View<double**> u, int last_row, int last_column) {
  loop("smooth", 1, last_row, 1, last_column, KOKKOS_LAMBDA(int j, int i) {
    u(j, i) = u(j - 1, i);  // error: kokkos-view-race
  });
}

// --- it writes to a second view
void smooth(Kokkos::View<double**> u, Kokkos::View<double**> v, int last_row, int last_column) {
  loop("smooth", 1, last_row, 1, last_column, KOKKOS_LAMBDA(int j, int i) {
    v(j, i) = u(j - 1, i);
    if (i == last_column)
      v(j, i + 1) = 0;
  });
}
