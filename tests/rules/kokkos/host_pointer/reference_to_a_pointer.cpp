// A class holds a reference to its owner's pointer. Model-labelled.
#include <Kokkos_Core.hpp>

struct Mesh {
  int cells;
};

// --- faulty
struct Mark {
  Mesh*& mesh;
  Kokkos::View<int*> flags;
  KOKKOS_FUNCTION void operator()(int i) const {
    flags(i) = i < mesh->cells;  // warning: kokkos-host-pointer
  }
  void run() { Kokkos::parallel_for(64, *this); }
};

// --- repaired
struct Mark {
  Mesh*& mesh;
  Kokkos::View<int*> flags;
  int cells;
  KOKKOS_FUNCTION void operator()(int i) const { flags(i) = i < cells; }
  void run() {
    cells = mesh->cells;
    Kokkos::parallel_for(64, *this);
  }
};
