// Calls the function around a Kokkos kernel, with views and numbers from the command line.
#pragma once

#include <functional>
#include <kernlint/kokkos.h>
#include <kernlint/outputs.h>
#include <kernlint/parameters.h>
#include <kernlint/whole_arrays.h>

namespace kernlint {

/// What copies each view back to its input.
inline std::vector<std::function<void()>> copies_back;

/// Copies between a view of any layout and an input.
template <class View>
void exchange(const View& view, const Buffer& buffer, bool is_inward) {
  const auto array = array_of(buffer, static_cast<typename View::value_type*>(buffer.data));
  auto inside = array;
  inside.data = view.data();
  for (int axis = 0; axis < array.rank; ++axis)
    inside.strides[axis] = static_cast<Index>(view.stride(axis));
  assign(KERNLINT_HERE, is_inward ? inside : array, is_inward ? array : inside);
}

template <class View, std::size_t... axes>
View view_for(const Buffer& buffer, std::index_sequence<axes...>) {
  return View(buffer.name, static_cast<std::size_t>(buffer.shape[axes])...);
}

/// `target` is a parameter, or a part of one. An array is filled with numbers of the type
/// `element`.
template <class T>
void give(const T& target, const char* name, Element element) {
  T* const place = const_cast<T*>(&target);
  if constexpr (std::is_pointer_v<T>) {
    *place = static_cast<T>(is_null(name) ? nullptr : pointer_input<T>(name, element).data);
  } else if constexpr (!std::is_class_v<T>) {
    *place = scalar_input<T>(name);
  } else {
    using Layout = typename T::array_layout;
    using View = Kokkos::View<typename T::non_const_data_type,
                              std::conditional_t<std::is_same_v<Layout, Kokkos::LayoutStride>,
                                                 Kokkos::LayoutRight, Layout>,
                              typename T::device_type>;
    const Buffer& buffer = array_input(name, element);
    const auto view = view_for<View>(buffer, std::make_index_sequence<View::rank_dynamic>());
    exchange(view, buffer, true);
    copies_back.emplace_back([view, &buffer] { exchange(view, buffer, false); });
    new (place) T(view);
  }
}

template <class... Parameters, class Function, class Fill>
void call_with(Function function, Fill fill) {
  with_parameters<Parameters...>([&](auto&... arguments) {
    fill(arguments...);
    const auto call = [&] { return std::invoke(function, std::forward<Parameters>(arguments)...); };
    if constexpr (std::is_arithmetic_v<decltype(call())>)
      add_scalar_output("result", call());
    else
      call();
  });
  for (const auto& copy : std::exchange(copies_back, {}))
    copy();
}

/// `fill` gets the arguments, after the object of a method, and gives each of their parts a value.
template <class Result, class... Parameters, class Fill>
void enter(Result (*function)(Parameters...), Fill fill) {
  call_with<Parameters...>(function, fill);
}
template <class Result, class Class, class... Parameters, class Fill>
void enter(Result (Class::*method)(Parameters...), Fill fill) {
  call_with<Class&, Parameters...>(method, fill);
}
template <class Result, class Class, class... Parameters, class Fill>
void enter(Result (Class::*method)(Parameters...) const, Fill fill) {
  call_with<Class&, Parameters...>(method, fill);
}

} // namespace kernlint
