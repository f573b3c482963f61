// Iteration i writes u(i) while iteration i - 1 reads it.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; wrong result: wrong cells = 1, expected 0 (varies from
// run to run)

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty
void advect_one_cell(Kokkos::View<int*> u) {
  const int n = u.extent_int(0);
  Kokkos::parallel_for("advect", n - 1, KOKKOS_LAMBDA(int i) {
    u(i) = u(i + 1);  // error: kokkos-view-race
  });
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int n = 100000;
  Kokkos::View<int*> u("u", n);
  Kokkos::parallel_for("init", n, KOKKOS_LAMBDA(int i) { u(i) = i; });
  advect_one_cell(u);
  int wrong = 0;
  Kokkos::parallel_reduce("check", n - 1, KOKKOS_LAMBDA(int i, int& w) { w += u(i) != i + 1; }, wrong);
  std::printf("wrong cells = %d, expected 0\n", wrong);
  return wrong == 0 ? 0 : 1;
}

// --- repaired
void advect_one_cell(Kokkos::View<int*> u) {
  const int n = u.extent_int(0);
  Kokkos::View<int*> old("old", n);
  Kokkos::deep_copy(old, u);
  Kokkos::parallel_for("advect", n - 1, KOKKOS_LAMBDA(int i) {
    u(i) = old(i + 1);
  });
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  const int n = 100000;
  Kokkos::View<int*> u("u", n);
  Kokkos::parallel_for("init", n, KOKKOS_LAMBDA(int i) { u(i) = i; });
  advect_one_cell(u);
  int wrong = 0;
  Kokkos::parallel_reduce("check", n - 1, KOKKOS_LAMBDA(int i, int& w) { w += u(i) != i + 1; }, wrong);
  std::printf("wrong cells = %d, expected 0\n", wrong);
  return wrong == 0 ? 0 : 1;
}
