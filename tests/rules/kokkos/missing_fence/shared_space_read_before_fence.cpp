// The host reads a SharedSpace view straight after launching the kernel that fills it.
// Model-labelled: judged from the documentation and source of Kokkos; not run on a GPU; it compiles
// and runs with Kokkos 4.6.01 on OpenMP, and was given to nvcc 13.0.
// With the fault: passes on OpenMP with no warning; nvcc: silent; expected, not run: on a GPU
// parallel_for returns before the kernel ends, so the host reads stale data
// See https://github.com/kokkos/kokkos/issues/1821

#include <Kokkos_Core.hpp>
#include <cstdio>

using Shared = Kokkos::View<double*, Kokkos::SharedSpace>;

// --- faulty
double last_square(int n) {
  Shared squares("squares", n);
  Kokkos::parallel_for("squares", n, KOKKOS_LAMBDA(int i) { squares(i) = 1.0 * i * i; });
  return squares(n - 1);  // warning: kokkos-missing-fence
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const double s = last_square(11);
  std::printf("last = %g, expected 100\n", s);
  return s == 100.0 ? 0 : 1;
}

// --- repaired
double last_square(int n) {
  Shared squares("squares", n);
  Kokkos::parallel_for("squares", n, KOKKOS_LAMBDA(int i) { squares(i) = 1.0 * i * i; });
  Kokkos::fence("squares ready");
  return squares(n - 1);
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const double s = last_square(11);
  std::printf("last = %g, expected 100\n", s);
  return s == 100.0 ? 0 : 1;
}
