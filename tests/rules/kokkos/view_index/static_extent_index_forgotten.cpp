// A double*[3] view has rank 2 but is indexed with one subscript.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: 35 lines of compiler output: bad.cpp:12:38: error: no match for call to '(const
// Vectors {aka const Kokkos::View<double* [3]>}) (int&)'

#include <Kokkos_Core.hpp>
#include <cstdio>

using Vectors = Kokkos::View<double* [3]>;

// --- faulty
struct Drift {
  Vectors position, velocity;
  double dt;

  KOKKOS_INLINE_FUNCTION void operator()(int p) const {
    for (int d = 0; d < 3; ++d) {
      position(p, d) += dt * velocity(p);  // error: kokkos-view-index
    }
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Vectors x("x", 10), v("v", 10);
  Kokkos::deep_copy(v, 4.0);
  Kokkos::parallel_for("drift", 10, Drift{x, v, 0.5});
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  std::printf("x = %g, expected 2\n", host(9, 2));
  return host(9, 2) == 2.0 ? 0 : 1;
}

// --- repaired
struct Drift {
  Vectors position, velocity;
  double dt;

  KOKKOS_INLINE_FUNCTION void operator()(int p) const {
    for (int d = 0; d < 3; ++d) {
      position(p, d) += dt * velocity(p, d);
    }
  }
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Vectors x("x", 10), v("v", 10);
  Kokkos::deep_copy(v, 4.0);
  Kokkos::parallel_for("drift", 10, Drift{x, v, 0.5});
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  std::printf("x = %g, expected 2\n", host(9, 2));
  return host(9, 2) == 2.0 ? 0 : 1;
}
