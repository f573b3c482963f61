// A team has many threads if its own policy says `AUTO`, under any name and wherever it was made.
#include <Kokkos_Core.hpp>
using Teams = Kokkos::TeamPolicy<>;
using Team = Teams::member_type;

Teams make_policy(int n) {
  constexpr auto any_size = Kokkos::AUTO;
  return Teams(n, any_size);
}

void made_elsewhere(Kokkos::View<int*> counts, int n) {
  Kokkos::parallel_for(make_policy(n), KOKKOS_LAMBDA(const Team& team) {
    counts(team.league_rank()) += 1;  // error: kokkos-view-race
  });
}

void size_may_be_one(Kokkos::View<int*> counts, const Teams& given, int n) {
  const Teams other(n, Kokkos::AUTO);
  Kokkos::parallel_for(given, KOKKOS_LAMBDA(const Team& team) { counts(team.league_rank()) += 1; });
}
