// The reducer is Max<Real> with Real = float, but the lambda accumulates into a double.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: 18 lines of compiler output: Kokkos_OpenMP_Parallel_Reduce.hpp:54:14: error: no
// match for call to '(const
// Kokkos::Impl::ParallelReduce<Kokkos::Impl::CombinedFunctorReducer<max_speed(Kokkos::View<const
// float*>)::<lambda(int, doubl ...

#include <Kokkos_Core.hpp>
#include <cstdio>

using Real = float;

// --- faulty [no kernel]
Real max_speed(Kokkos::View<const Real*> u) {
  Real result = 0;
  Kokkos::parallel_reduce("max_speed", u.extent(0),
      KOKKOS_LAMBDA(int i, double& best) {  // error: kokkos-reduction-type
        const Real speed = Kokkos::abs(u(i));
        if (speed > best) best = speed;
      },
      Kokkos::Max<Real>(result));
  return result;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<Real*> u("u", 50);
  Kokkos::deep_copy(u, -2.5f);
  const Real s = max_speed(u);
  std::printf("speed = %g, expected 2.5\n", s);
  return s == 2.5f ? 0 : 1;
}

// --- repaired
Real max_speed(Kokkos::View<const Real*> u) {
  Real result = 0;
  Kokkos::parallel_reduce("max_speed", u.extent(0),
      KOKKOS_LAMBDA(int i, Real& best) {
        const Real speed = Kokkos::abs(u(i));
        if (speed > best) best = speed;
      },
      Kokkos::Max<Real>(result));
  return result;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<Real*> u("u", 50);
  Kokkos::deep_copy(u, -2.5f);
  const Real s = max_speed(u);
  std::printf("speed = %g, expected 2.5\n", s);
  return s == 2.5f ? 0 : 1;
}
