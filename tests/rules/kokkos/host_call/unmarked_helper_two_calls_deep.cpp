// A KOKKOS_INLINE_FUNCTION used by a kernel calls a helper that has no Kokkos annotation.
// Model-labelled: judged from the documentation and source of Kokkos; not run on a GPU; it compiles
// and runs with Kokkos 4.6.01 on OpenMP, and was given to nvcc 13.0.
// With the fault: passes on OpenMP with no warning; nvcc: warning #20011-D: calling a __host__
// function from a __host__ __device__ function is not allowed; expected, not run: the helper has no
// device version
// See https://github.com/kokkos/kokkos/issues/1472

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
namespace limiter {
inline double minmod(double a, double b) {
  if (a * b <= 0.0) return 0.0;
  return Kokkos::abs(a) < Kokkos::abs(b) ? a : b;
}

KOKKOS_INLINE_FUNCTION double slope(double left, double mid, double right) {
  return minmod(mid - left, right - mid);  // warning: kokkos-host-call
}
}  // namespace limiter

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int n = 30;
  Kokkos::View<double*> q("q", n), dq("dq", n);
  Kokkos::parallel_for("init", n, KOKKOS_LAMBDA(int i) { q(i) = 2.0 * i; });
  Kokkos::parallel_for("slopes", Kokkos::RangePolicy<>(1, n - 1), KOKKOS_LAMBDA(int i) {
    dq(i) = limiter::slope(q(i - 1), q(i), q(i + 1));
  });
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), dq);
  std::printf("slope = %g, expected 2\n", host(10));
  return host(10) == 2.0 ? 0 : 1;
}

// --- repaired
namespace limiter {
KOKKOS_INLINE_FUNCTION double minmod(double a, double b) {
  if (a * b <= 0.0) return 0.0;
  return Kokkos::abs(a) < Kokkos::abs(b) ? a : b;
}

KOKKOS_INLINE_FUNCTION double slope(double left, double mid, double right) {
  return minmod(mid - left, right - mid);
}
}  // namespace limiter

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int n = 30;
  Kokkos::View<double*> q("q", n), dq("dq", n);
  Kokkos::parallel_for("init", n, KOKKOS_LAMBDA(int i) { q(i) = 2.0 * i; });
  Kokkos::parallel_for("slopes", Kokkos::RangePolicy<>(1, n - 1), KOKKOS_LAMBDA(int i) {
    dq(i) = limiter::slope(q(i - 1), q(i), q(i + 1));
  });
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), dq);
  std::printf("slope = %g, expected 2\n", host(10));
  return host(10) == 2.0 ? 0 : 1;
}
