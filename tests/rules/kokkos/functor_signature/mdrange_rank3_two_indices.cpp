// A rank-3 MDRangePolicy, hidden behind an alias and a factory, drives a lambda with two indices.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: 38 lines of compiler output: KokkosExp_Host_IterateTile.hpp:1360:5: error: no
// match for call to '(const mesh::set_ambient(const Field&, double)::<lambda(int, int)>) (long
// unsigned int, long unsigned int, long unsigned int)'

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty [no kernel]
namespace mesh {
using Field = Kokkos::View<double***>;
using CellPolicy = Kokkos::MDRangePolicy<Kokkos::Rank<3>>;

CellPolicy all_cells(const Field& f) {
  return CellPolicy({0, 0, 0}, {f.extent_int(0), f.extent_int(1), f.extent_int(2)});
}

void set_ambient(const Field& temperature, double value) {
  Kokkos::parallel_for("set_ambient", all_cells(temperature),
      KOKKOS_LAMBDA(int i, int j) { temperature(i, j, 0) = value; });  // error: kokkos-functor-signature
}
}  // namespace mesh

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  mesh::Field t("temperature", 6, 5, 4);
  mesh::set_ambient(t, 293.0);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), t);
  std::printf("corner = %g, expected 293\n", host(5, 4, 3));
  return host(5, 4, 3) == 293.0 ? 0 : 1;
}

// --- repaired
namespace mesh {
using Field = Kokkos::View<double***>;
using CellPolicy = Kokkos::MDRangePolicy<Kokkos::Rank<3>>;

CellPolicy all_cells(const Field& f) {
  return CellPolicy({0, 0, 0}, {f.extent_int(0), f.extent_int(1), f.extent_int(2)});
}

void set_ambient(const Field& temperature, double value) {
  Kokkos::parallel_for("set_ambient", all_cells(temperature),
      KOKKOS_LAMBDA(int i, int j, int k) { temperature(i, j, k) = value; });
}
}  // namespace mesh

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  mesh::Field t("temperature", 6, 5, 4);
  mesh::set_ambient(t, 293.0);
  auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), t);
  std::printf("corner = %g, expected 293\n", host(5, 4, 3));
  return host(5, 4, 3) == 293.0 ? 0 : 1;
}
