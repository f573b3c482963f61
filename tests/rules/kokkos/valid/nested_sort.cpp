// A team sorts one row of a view.
// Compiled with `scripts/check-models`, not run.

// --- accepted
#include <Kokkos_Core.hpp>
#include <Kokkos_NestedSort.hpp>
void f(Kokkos::View<double**> x) {
  using P = Kokkos::TeamPolicy<>;
  Kokkos::parallel_for(P(x.extent(0), Kokkos::AUTO), KOKKOS_LAMBDA(const P::member_type& t) {
    Kokkos::Experimental::sort_team(t, Kokkos::subview(x, t.league_rank(), Kokkos::ALL));
  });
}
