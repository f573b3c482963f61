// A RangePolicy runs from 1 to the size of a view that may be empty.
// Model-labelled.
// After https://github.com/arborx/ArborX/commit/419c5a4d7e4d81c38cc6449b8b4ef75ed59b3451

// --- faulty
#include <Kokkos_Core.hpp>

template <class Exec, class Keys, class Flags>
void flag_repeats(const Exec& exec, Keys keys, Flags repeats) {
  const auto count = keys.size();
  Kokkos::parallel_for("flag repeats", Kokkos::RangePolicy<Exec>(exec, 1, count),  // note: kokkos-reversed-range
                       KOKKOS_LAMBDA(int i) { repeats(i) = keys(i) == keys(i - 1); });
}

// --- repaired
#include <Kokkos_Core.hpp>

template <class Exec, class Keys, class Flags>
void flag_repeats(const Exec& exec, Keys keys, Flags repeats) {
  const auto count = keys.size();
  if (count < 2) return;
  Kokkos::parallel_for("flag repeats", Kokkos::RangePolicy<Exec>(exec, 1, count),
                       KOKKOS_LAMBDA(int i) { repeats(i) = keys(i) == keys(i - 1); });
}
