// `"memory.h"` is the project's own header in the folder above; kernlint takes the C library's and
// understands the file only partly.
// Model-labelled: Kokkos, by reading.

// --- valid
// Built with -Isrc, so this is the project's header and not the C library's.
#include "memory.h"

#include <Kokkos_Core.hpp>

struct DeviceArena : Arena {
  void fill() const {
    Kokkos::View<double*> v("v", size);
    Kokkos::parallel_for(size, KOKKOS_LAMBDA(int i) { v(i) = 1.0; });
  }
};

int main() {
  Kokkos::ScopeGuard guard;
  DeviceArena().fill();
}
