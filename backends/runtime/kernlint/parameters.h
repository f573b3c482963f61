// Arguments for a function whose parameter types need have no default constructor.
#pragma once

#include <cstring>
#include <kernlint/inputs.h>
#include <new>
#include <type_traits>

namespace kernlint {

/// An object whose bytes are all zero. No constructor has run, and no destructor will.
template <class T>
T& blank() {
  return *static_cast<T*>(
      std::memset(::operator new(sizeof(T), std::align_val_t{alignof(T)}), 0, sizeof(T)));
}

/// For a field that gets no input.
template <class T>
void construct(const T& target) {
  if constexpr (std::is_default_constructible_v<T>)
    new (const_cast<T*>(&target)) T();
}

inline bool is_null(const char* name) {
  return option(name) && std::strcmp(option(name), "null") == 0;
}

/// What it points to is made of numbers of the type `element`.
template <class Pointer>
const Buffer& pointer_input(const char* name, Element element) {
  using Item = std::remove_cv_t<std::remove_pointer_t<Pointer>>;
  constexpr Index bytes = sizeof(std::conditional_t<std::is_void_v<Item>, char, Item>);
  return array_input(name, element, bytes / element.bytes);
}

template <class... Parameters, class Function>
void with_parameters(Function function) {
  function(blank<std::remove_cv_t<std::remove_reference_t<Parameters>>>()...);
}

} // namespace kernlint
