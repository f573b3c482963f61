// A functor reaches its view through a virtual base, whose offset lies in a table in host memory.
// Model-labelled.
// After https://github.com/kokkos/kokkos/issues/1789

// --- faulty
#include <Kokkos_Core.hpp>

struct HasLevels {
  Kokkos::View<int*> levels{"levels", 4096};
};

struct Ramp : virtual HasLevels {  // warning: kokkos-host-pointer
  KOKKOS_INLINE_FUNCTION void operator()(int i) const { levels(i) = 2 * i; }
  void fill() const { Kokkos::parallel_for(levels.extent(0), *this); }
};

int main(int argc, char** argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Ramp ramp;
  ramp.fill();
}

// --- repaired
#include <Kokkos_Core.hpp>

struct HasLevels {
  Kokkos::View<int*> levels{"levels", 4096};
};

struct Ramp : HasLevels {
  KOKKOS_INLINE_FUNCTION void operator()(int i) const { levels(i) = 2 * i; }
  void fill() const { Kokkos::parallel_for(levels.extent(0), *this); }
};

int main(int argc, char** argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Ramp ramp;
  ramp.fill();
}
