// The bounds of a subview, changed after the pair was made. Model-labelled.
#include <Kokkos_Core.hpp>

using Line = Kokkos::View<double*>;

void fill(Line u) { Kokkos::parallel_for(u.extent(0), KOKKOS_LAMBDA(int i) { u(i) = 0; }); }

// --- both bounds move inwards
void interior() {
  Line whole("whole", 100), part("part", 8);
  Kokkos::pair<int, int> range(0, 10);
  range.first += 1;
  range.second -= 1;
  Kokkos::deep_copy(part, Kokkos::subview(whole, range));
}

// --- the same with the standard pair
void interior() {
  Line whole("whole", 100), part("part", 8);
  auto range = std::make_pair(0, 10);
  range.first++;
  range.second--;
  Kokkos::deep_copy(part, Kokkos::subview(whole, range));
}

// --- a flag moves one bound
void edge(bool is_wide) {
  Line whole("whole", 100), part("part", 8);
  auto range = Kokkos::make_pair(0, 4);
  if (is_wide)
    range.second = 8;
  if (is_wide)
    Kokkos::deep_copy(part, Kokkos::subview(whole, range));
}

// --- only one bound moves
void interior() {
  Line whole("whole", 100), part("part", 8);
  auto range = std::make_pair(0, 10);
  range.first++;
  Kokkos::deep_copy(part, Kokkos::subview(whole, range));  // error: kokkos-deep-copy-mismatch
}
