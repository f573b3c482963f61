// The output routine makes a host mirror and then prints from the device view instead.
// Model-labelled: judged from the documentation and source of Kokkos; not run on a GPU; it compiles
// and runs with Kokkos 4.6.01 on OpenMP, and was given to nvcc 13.0.
// With the fault: passes on OpenMP with no warning; nvcc: silent; expected, not run: on a GPU
// Kokkos aborts with "attempt to access inaccessible memory space"
// See https://github.com/kokkos/kokkos/issues/7149

#include <Kokkos_Core.hpp>
#include <cstdio>

using Grid = Kokkos::View<double**>;

// --- faulty [no kernel]
void write_row(const Grid& phi, int row, std::FILE* out) {
  auto phi_host = Kokkos::create_mirror_view(phi);
  Kokkos::deep_copy(phi_host, phi);
  for (int j = 0; j < phi.extent_int(1); ++j) {
    std::fprintf(out, "%g ", phi(row, j));  // warning: kokkos-memory-space
  }
  std::fprintf(out, "\n");
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Grid phi("phi", 4, 4);
  Kokkos::deep_copy(phi, 1.0);
  write_row(phi, 2, stdout);
  return 0;
}

// --- repaired [no kernel]
void write_row(const Grid& phi, int row, std::FILE* out) {
  auto phi_host = Kokkos::create_mirror_view(phi);
  Kokkos::deep_copy(phi_host, phi);
  for (int j = 0; j < phi.extent_int(1); ++j) {
    std::fprintf(out, "%g ", phi_host(row, j));
  }
  std::fprintf(out, "\n");
}

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  Grid phi("phi", 4, 4);
  Kokkos::deep_copy(phi, 1.0);
  write_row(phi, 2, stdout);
  return 0;
}
