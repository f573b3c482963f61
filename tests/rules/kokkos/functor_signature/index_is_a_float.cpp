// Two aliases differ by one letter, and the functor takes the floating-point one for its index.
#include <Kokkos_Core.hpp>

using offset_t = float;
using offsets_t = unsigned;

struct Count {
  Kokkos::View<int*> hits;
  KOKKOS_FUNCTION void operator()(offset_t p) const {  // warning: kokkos-functor-signature
    hits(static_cast<offsets_t>(p)) = 1;
  }
};

void count(Kokkos::View<int*> hits, int n) {
  Kokkos::parallel_for(n, Count{hits});
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(offsets_t p) { hits(p) = 1; });
}
