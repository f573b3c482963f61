// Calls the function around a Kokkos kernel, with views and numbers from the command line.
#pragma once

#include <functional>
#include <kernlint/kokkos.h>
#include <kernlint/outputs.h>
#include <kernlint/whole_arrays.h>

namespace kernlint {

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

template <class Parameter>
Parameter argument_for(const char* name, std::vector<std::function<void()>>& afterwards) {
  if constexpr (std::is_arithmetic_v<Parameter>) {
    return scalar_input<Parameter>(name);
  } else {
    using Layout = typename Parameter::array_layout;
    using View = Kokkos::View<typename Parameter::non_const_data_type,
                              std::conditional_t<std::is_same_v<Layout, Kokkos::LayoutStride>,
                                                 Kokkos::LayoutRight, Layout>,
                              typename Parameter::device_type>;
    const Buffer& buffer = array_input(name, element_of<typename View::value_type>());
    const auto view = view_for<View>(buffer, std::make_index_sequence<View::rank_dynamic>());
    exchange(view, buffer, true);
    afterwards.push_back([view, &buffer] { exchange(view, buffer, false); });
    return view;
  }
}

template <class Result, class... Parameters, class... Names>
void enter(Result (*function)(Parameters...), Names... names) {
  std::vector<std::function<void()>> afterwards;
  std::tuple<std::decay_t<Parameters>...> arguments{
      argument_for<std::decay_t<Parameters>>(names, afterwards)...};
  if constexpr (std::is_arithmetic_v<Result>)
    add_scalar_output("result", std::apply(function, arguments));
  else
    std::apply(function, arguments);
  for (const auto& work : afterwards)
    work();
}

} // namespace kernlint
