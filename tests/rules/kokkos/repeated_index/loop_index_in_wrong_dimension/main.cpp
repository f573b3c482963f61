// One subscript of a view uses the column index for the plane, where every other subscript of that
// view uses the plane index.
// Model-labelled.
// After
// https://github.com/IAS-Astrophysics/athenak/commit/9aeebd52bfcd51fb87a84f83b67513da9f06ca8d

// --- faulty
#include <Kokkos_Core.hpp>

struct Box {
  Kokkos::View<double***> heat;
  int planes, rows, cols;
};

double roughness(const Box* box) {
  auto heat = box->heat;
  const int rows = box->rows, cols = box->cols, inner = (box->planes - 2) * (rows - 2) * (cols - 2);
  double total = 0;
  Kokkos::parallel_reduce("roughness", inner, KOKKOS_LAMBDA(int cell, double& sum) {
    const int c = cell % (cols - 2) + 1;
    const int r = cell / (cols - 2) % (rows - 2) + 1;
    const int p = cell / (cols - 2) / (rows - 2) + 1;
    const double across = heat(p, r, c + 1) - heat(p, r, c - 1);
    const double up = heat(p + 1, r, c) - heat(p - 1, r, c);
    const double along = heat(p, r + 1, c) - heat(c, r - 1, c);  // note: kokkos-repeated-index
    sum += across * across + up * up + along * along;
  }, total);
  return total;
}

// --- repaired
#include <Kokkos_Core.hpp>

struct Box {
  Kokkos::View<double***> heat;
  int planes, rows, cols;
};

double roughness(const Box* box) {
  auto heat = box->heat;
  const int rows = box->rows, cols = box->cols, inner = (box->planes - 2) * (rows - 2) * (cols - 2);
  double total = 0;
  Kokkos::parallel_reduce("roughness", inner, KOKKOS_LAMBDA(int cell, double& sum) {
    const int c = cell % (cols - 2) + 1;
    const int r = cell / (cols - 2) % (rows - 2) + 1;
    const int p = cell / (cols - 2) / (rows - 2) + 1;
    const double across = heat(p, r, c + 1) - heat(p, r, c - 1);
    const double up = heat(p + 1, r, c) - heat(p - 1, r, c);
    const double along = heat(p, r + 1, c) - heat(p, r - 1, c);
    sum += across * across + up * up + along * along;
  }, total);
  return total;
}
