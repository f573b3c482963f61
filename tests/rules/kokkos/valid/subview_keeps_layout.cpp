// A column of a LayoutLeft view is LayoutLeft, not LayoutStride.
// Compiled with `scripts/check-models`, not run.

// --- accepted
#include <Kokkos_Core.hpp>
int main(int c, char** v) { Kokkos::ScopeGuard g(c, v);
  Kokkos::View<double**, Kokkos::LayoutLeft> a("a", 8, 4);
  auto col = Kokkos::subview(a, Kokkos::ALL, 1);
  static_assert(std::is_same_v<decltype(col)::array_layout, Kokkos::LayoutLeft>);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { col(i) = i; });
}
