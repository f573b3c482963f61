// A functor written for an integer index is launched with a TeamPolicy, which passes a team member.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: 15 lines of compiler output: Kokkos_OpenMP_Parallel_For.hpp:292:14: error: no
// match for call to '(const ScaleRows) (Kokkos::Impl::ParallelFor<ScaleRows, Kokkos::TeamPolicy<>,
// Kokkos::OpenMP>::Member)'

#include <Kokkos_Core.hpp>
#include <cstdio>

using Policy = Kokkos::TeamPolicy<>;

// --- faulty [no kernel]
struct ScaleRows {
  Kokkos::View<float**> a;
  float factor;

  KOKKOS_INLINE_FUNCTION void operator()(const int row) const {  // error: kokkos-functor-signature
    for (int c = 0; c < a.extent_int(1); ++c) a(row, c) *= factor;
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<float**> a("a", 16, 8);
  Kokkos::deep_copy(a, 2.0f);
  const Policy policy(a.extent_int(0), Kokkos::AUTO);
  Kokkos::parallel_for("scale_rows", policy, ScaleRows{a, 3.0f});
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), a);
  std::printf("a(15,7) = %g, expected 6\n", host(15, 7));
  return host(15, 7) == 6.0f ? 0 : 1;
}

// --- repaired
struct ScaleRows {
  Kokkos::View<float**> a;
  float factor;

  KOKKOS_INLINE_FUNCTION void operator()(const Policy::member_type& team) const {
    const int row = team.league_rank();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, a.extent_int(1)),
                         [&](int c) { a(row, c) *= factor; });
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<float**> a("a", 16, 8);
  Kokkos::deep_copy(a, 2.0f);
  const Policy policy(a.extent_int(0), Kokkos::AUTO);
  Kokkos::parallel_for("scale_rows", policy, ScaleRows{a, 3.0f});
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), a);
  std::printf("a(15,7) = %g, expected 6\n", host(15, 7));
  return host(15, 7) == 6.0f ? 0 : 1;
}
