// Gives a kernel's parameters their values from the command line. The file that includes this has
// defined `launch`, and `memory_of`, which gives where an array lies for the kernel.
#pragma once

#include <kernlint/parameters.h>
#include <kernlint/whole_arrays.h>

namespace kernlint {

template <class T>
Array<T> input(const char* name) {
  const Buffer& buffer = array_input(name, element_of<T>());
  return array_of(buffer, static_cast<T*>(memory_of(buffer)));
}

template <class T, class = void>
constexpr bool takes_input = false;
template <class T>
constexpr bool takes_input<T, std::void_t<decltype(&T::take_input)>> = true;

/// `target` is a parameter, or a part of one. An array is filled with numbers of the type
/// `element`.
template <class T>
void give(const T& target, const char* name, Element element) {
  T& place = const_cast<T&>(target);
  if constexpr (std::is_pointer_v<T>) {
    place = static_cast<T>(is_null(name) ? nullptr : memory_of(pointer_input<T>(name, element)));
  } else if constexpr (takes_input<T>) {
    place.take_input(array_input(name, element));
  } else {
    place = scalar_input<T>(name);
  }
}

/// `fill` gets the arguments, and gives each of its parts a value.
template <class... Parameters, class Fill>
void enter(void (*kernel)(Parameters...), Fill fill) {
  with_parameters<Parameters...>([&](auto&... arguments) {
    fill(arguments...);
    launch(kernel, arguments...);
  });
}

} // namespace kernlint
