// The arguments of a kernel, made from the harness's command line:
//
//     --seed=7  n=37  x=37x3:range:-2:2  --save=FOLDER
//
// After an array's extents stands what fills it: `range:LOW:HIGH`, `distinct:COUNT` and
// `repeats:COUNT` for indices below COUNT, `offsets:LAST`, `file:PATH` for a `.npy` file,
// `same:NAME` for the memory of another, or `unwritten`. With `--save`, each output goes to
// FOLDER/NAME.npy.
#pragma once

#include <kernlint/events.h>
#include <type_traits>
#include <vector>

namespace kernlint {

/// As NumPy spells it: `kind` is one of `b`, `i`, `u` and `f`. That of a bfloat16 is `B`.
struct Element {
  char kind;
  int bytes;
};

template <class T>
constexpr Element element_of() {
  return {std::is_same_v<std::remove_cv_t<T>, bool> ? 'b'
          : std::is_floating_point_v<T>             ? 'f'
          : std::is_signed_v<T>                     ? 'i'
                                                    : 'u',
          sizeof(T)};
}

/// Contiguous, in C's order.
struct Buffer {
  std::string name;
  Element element;
  std::vector<Index> shape;
  void* data;

  Index count() const;
  std::size_t bytes() const { return static_cast<std::size_t>(count() * element.bytes); }
};

/// What the command line gives for `name`, or null.
const char* option(const std::string& name);

Index integer_input(const char* name);
double real_input(const char* name);
template <class T>
T scalar_input(const char* name) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
    return static_cast<T>(integer_input(name));
  else
    return static_cast<T>(real_input(name));
}

/// It is a region: see `regions.h`. Each of its items has `width` elements, as a `float4` has 4.
const Buffer& array_input(const char* name, Element element, Index width = 1);
/// Those that follow are made anew.
void restart_inputs();
/// Those made since the start or the restart.
std::vector<const Buffer*> array_inputs();

/// From 0 up to 1, by the seed.
double draw_fraction();

/// Zeroed memory that lasts as long as the harness.
void* allocate(Place place, Index count, Index element_bytes);

} // namespace kernlint
