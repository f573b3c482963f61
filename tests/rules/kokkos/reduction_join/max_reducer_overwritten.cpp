// Under a Max reducer the body assigns the accumulator without comparing, so only each thread's
// last vertex counts.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; wrong result: max degree = 2, expected 9
// See https://github.com/kokkos/kokkos/issues/2011

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
int max_degree(Kokkos::View<const int*> offsets) {
  const int vertices = offsets.extent_int(0) - 1;
  int widest = 0;
  Kokkos::parallel_reduce("max_degree", vertices,
      KOKKOS_LAMBDA(int v, int& local) {
        const int degree = offsets(v + 1) - offsets(v);
        local = degree;  // error: kokkos-reduction-join
      },
      Kokkos::Max<int>(widest));
  return widest;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int*> offsets("offsets", 101);
  Kokkos::parallel_for("build", 101, KOKKOS_LAMBDA(int v) { offsets(v) = 2 * v + (v > 3 ? 7 : 0); });
  const int d = max_degree(offsets);
  std::printf("max degree = %d, expected 9\n", d);
  return d == 9 ? 0 : 1;
}

// --- repaired
int max_degree(Kokkos::View<const int*> offsets) {
  const int vertices = offsets.extent_int(0) - 1;
  int widest = 0;
  Kokkos::parallel_reduce("max_degree", vertices,
      KOKKOS_LAMBDA(int v, int& local) {
        const int degree = offsets(v + 1) - offsets(v);
        if (degree > local) local = degree;
      },
      Kokkos::Max<int>(widest));
  return widest;
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int*> offsets("offsets", 101);
  Kokkos::parallel_for("build", 101, KOKKOS_LAMBDA(int v) { offsets(v) = 2 * v + (v > 3 ? 7 : 0); });
  const int d = max_degree(offsets);
  std::printf("max degree = %d, expected 9\n", d);
  return d == 9 ? 0 : 1;
}
