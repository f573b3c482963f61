// FirstLoc is a built-in reducer.
// Compiled with `scripts/check-models`, not run.

// --- accepted
#include <Kokkos_Core.hpp>
int f(Kokkos::View<double*> x) {
  using R = Kokkos::FirstLoc<int>;
  R::value_type r;
  Kokkos::parallel_reduce(x.extent(0), KOKKOS_LAMBDA(int i, R::value_type& p) { if (x(i) > 0 && i < p.min_loc_true) p.min_loc_true = i; }, R(r));
  return r.min_loc_true;
}
