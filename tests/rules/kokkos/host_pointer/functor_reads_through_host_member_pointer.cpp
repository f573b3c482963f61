// A functor's operator reads a field through a member pointer that host code also dereferences, so
// it points to host memory.
// Model-labelled.
// After https://github.com/sparta/sparta/commit/61f57cc7682bb729b8cc2e19dbb82c6b04b5a5ab

// --- faulty
#include <Kokkos_Core.hpp>

struct Terrain {
  int tile_count;
};

struct Sprinkler {
  struct Water {};
  Terrain* terrain;
  Kokkos::View<int*> tile_of;
  Kokkos::View<double*> wetness;

  void run();
  KOKKOS_INLINE_FUNCTION void operator()(Water, const int& i) const {
    if (tile_of(i) >= terrain->tile_count) Kokkos::abort("no such tile");  // warning: kokkos-host-pointer
    Kokkos::atomic_add(&wetness(tile_of(i)), 1.0);
  }
};

void Sprinkler::run() {
  if (int(wetness.extent(0)) < terrain->tile_count) Kokkos::resize(wetness, terrain->tile_count);
  Kokkos::parallel_for(Kokkos::RangePolicy<Water>(0, tile_of.extent(0)), *this);
}

// --- repaired
#include <Kokkos_Core.hpp>

struct Terrain {
  int tile_count;
};

struct Sprinkler {
  struct Water {};
  Terrain* terrain;
  Kokkos::View<int*> tile_of;
  Kokkos::View<double*> wetness;
  int tile_count;

  void run();
  KOKKOS_INLINE_FUNCTION void operator()(Water, const int& i) const {
    if (tile_of(i) >= tile_count) Kokkos::abort("no such tile");
    Kokkos::atomic_add(&wetness(tile_of(i)), 1.0);
  }
};

void Sprinkler::run() {
  if (int(wetness.extent(0)) < terrain->tile_count) Kokkos::resize(wetness, terrain->tile_count);
  tile_count = terrain->tile_count;
  Kokkos::parallel_for(Kokkos::RangePolicy<Water>(0, tile_of.extent(0)), *this);
}
