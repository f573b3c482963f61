// What a harness for a Python kernel needs on Kokkos.
#pragma once

#include <kernlint/kokkos.h>
#include <kernlint/outputs.h>
#include <kernlint/whole_arrays.h>

namespace kernlint {

using Host = Kokkos::DefaultHostExecutionSpace;
using Range = Kokkos::RangePolicy<Host, Kokkos::IndexType<Index>>;
using Teams = Kokkos::TeamPolicy<Host>;
using Member = Teams::member_type;

template <class T>
Array<T> input(const char* name) {
  const Buffer& buffer = array_input(name, element_of<T>());
  return array_of(buffer, static_cast<T*>(buffer.data));
}

template <class T>
void add_array_output(const char* name, const Array<T>& array) {
  add_output({name,
              element_of<T>(),
              {array.shape, array.shape + array.rank},
              copy<T>(KERNLINT_HERE, array).data});
}

inline Index random_integer(Place place, Index low, Index high) {
  if (high <= low)
    refuse(place, "the range of a random number is empty");
  return low + static_cast<Index>(random_fraction() * static_cast<double>(high - low));
}

/// By the method of Box and Muller.
inline double random_normal() {
  const double radius = std::sqrt(-2 * std::log1p(-random_fraction()));
  return radius * std::cos(2 * M_PI * random_fraction());
}

/// In place of `printf`.
template <class... Values>
__attribute__((noipa)) void read_all(Values...) {}

/// A scratch view. Each has memory of its own, however much its policy asks for.
struct Scratch {
  /// Tells it from the other views.
  std::size_t number;
  bool is_per_thread;
  Shape shape;

  template <class T>
  Array<T> as() const {
    if (is_per_thread) {
      note_thread_data();
      return zeros<T>({}, shape);
    }
    const auto bytes = static_cast<std::size_t>(array_at<T>(nullptr, shape).size()) * sizeof(T);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only a key
    const Region& region = team_memory(reinterpret_cast<const void*>(number), "", bytes, sizeof(T));
    return array_at(reinterpret_cast<T*>(region.data), shape);
  }
};

} // namespace kernlint
