// A view with two run-time dimensions is constructed with one extent.
// Ran on Kokkos 4.6.01 with OpenMP.
// With the fault: compiles without warnings; wrong result: slots = 25, expected 200
// See https://github.com/kokkos/kokkos/issues/5654

#include <Kokkos_Core.hpp>
#include <cstdio>

// --- faulty [no kernel]
struct NeighborList {
  using Table = Kokkos::View<int**>;
  static constexpr int max_neighbors = 8;
  Kokkos::View<int*> count;
  Table index;

  explicit NeighborList(int atoms)
      : count("count", atoms),
        index("index", atoms) {}  // error: kokkos-view-extents
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  NeighborList list(25);
  std::printf("slots = %zu, expected 200\n", list.index.size());
  return list.index.size() == 200 ? 0 : 1;
}

// --- repaired [no kernel]
struct NeighborList {
  using Table = Kokkos::View<int**>;
  static constexpr int max_neighbors = 8;
  Kokkos::View<int*> count;
  Table index;

  explicit NeighborList(int atoms)
      : count("count", atoms),
        index("index", atoms, max_neighbors) {}
};

int main(int argc, char* argv[]) {
  Kokkos::ScopeGuard guard(argc, argv);
  NeighborList list(25);
  std::printf("slots = %zu, expected 200\n", list.index.size());
  return list.index.size() == 200 ? 0 : 1;
}
