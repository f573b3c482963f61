// The standard algorithms, reducers and SIMD types give the types that they give in Kokkos.
// Compiled with `scripts/check-models`, not run.
#include <Kokkos_Core.hpp>

namespace KE = Kokkos::Experimental;
using Space = Kokkos::DefaultExecutionSpace;

// --- algorithms on an execution space [no kernel]
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>

struct IsOdd {
  KOKKOS_FUNCTION bool operator()(int x) const { return x % 2; }
};

void tidy(Kokkos::View<int*> a, Kokkos::View<long*> b) {
  const Space space;
  static_assert(std::is_same_v<decltype(KE::reduce(space, a)), int>);
  static_assert(std::is_same_v<decltype(KE::reduce("sum", space, KE::cbegin(a), KE::cend(a), 0.0)), double>);
  static_assert(std::is_same_v<decltype(KE::copy(space, a, b)), decltype(KE::begin(b))>);
  static_assert(std::is_same_v<decltype(KE::find(space, a, 3)), decltype(KE::begin(a))>);
  KE::fill(space, b, 0);
  KE::exclusive_scan("offsets", space, a, b, 0L);
  KE::sort_by_key(space, a, b);
  if (KE::is_sorted(space, a) && KE::count_if(space, a, IsOdd()) > 0)
    Kokkos::resize(a, KE::unique(space, a) - KE::begin(a));
  const auto extremes = KE::minmax_element(space, b);
  KE::reverse(space, extremes.first, extremes.second);
}

// --- algorithms in a team
#include <Kokkos_StdAlgorithms.hpp>

void row_sums(Kokkos::View<double**> x, Kokkos::View<double*> sums) {
  using Policy = Kokkos::TeamPolicy<>;
  Kokkos::parallel_for(Policy(x.extent(0), Kokkos::AUTO), KOKKOS_LAMBDA(const Policy::member_type& team) {
    const double sum = KE::reduce(team, Kokkos::subview(x, team.league_rank(), Kokkos::ALL));
    Kokkos::single(Kokkos::PerTeam(team), [&] { sums(team.league_rank()) = sum; });
  });
}

// --- reducers that find an index
int search(Kokkos::View<double*> x) {
  Kokkos::ValLocScalar<double, int> least;
  Kokkos::LastLocScalar<int> last;
  Kokkos::parallel_reduce(x.extent(0), KOKKOS_LAMBDA(int i, Kokkos::ValLocScalar<double, int>& best) {
    if (x(i) < best.val)
      best = {x(i), i};
  }, Kokkos::MinLoc<double, int>(least));
  Kokkos::parallel_reduce(x.extent(0), KOKKOS_LAMBDA(int i, Kokkos::LastLocScalar<int>& found) {
    if (x(i) > 0 && i > found.max_loc_true)
      found.max_loc_true = i;
  }, Kokkos::LastLoc<int>(last));
  return last.max_loc_true - least.loc;
}

// --- SIMD masks
#include <Kokkos_SIMD.hpp>

void rectify(Kokkos::View<double*> out) {
  using Simd = KE::simd<double>;
  Kokkos::parallel_for(out.extent(0), KOKKOS_LAMBDA(int i) {
    const Simd x([&](std::size_t lane) { return double(i + lane); });
    const Simd::mask_type is_large = x > Simd(2.0) && x < Simd(9.0);
    const Simd y = Kokkos::max(KE::condition(is_large, 2.0 * x, Simd(0.0)), Kokkos::fma(x, x, x));
    out(i) = KE::any_of(is_large) ? y[0] : 0;
  });
}
