// A range of one iteration brings a value from the device. Model-labelled.
#include <Kokkos_Core.hpp>

// --- valid
template <typename Device>
int first(Kokkos::View<int*, Device> values) {
  int result;
  Kokkos::parallel_reduce(
      "first", Kokkos::RangePolicy<typename Device::execution_space>(0, 1),
      KOKKOS_LAMBDA(int, int& update) { update = values(0); }, result);
  return result;
}
