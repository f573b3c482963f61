// Subviews, mirrors, copies and resizing.
#pragma once

// clang-format off
namespace Kokkos {

namespace Model {
/// The data type of a subview, whose axes from `Axis` on are cut by `Slices`. An axis keeps its
/// static extent if it is taken whole, and no later axis has a run-time extent.
template <class Data, unsigned Axis, class... Slices> struct Sliced {
  static constexpr unsigned dynamic = 0;
  template <class T> using With = T;
};
template <class Data, unsigned Axis, class First, class... Rest> struct Sliced<Data, Axis, First, Rest...> {
  using Later = Sliced<Data, Axis + 1, Rest...>;
  static constexpr size_t extent = static_extent<Data>(Axis);
  static constexpr bool is_dropped = std::is_convertible_v<First, size_t>;
  static constexpr bool is_static = std::is_same_v<std::decay_t<First>, ALL_t> && extent > 0 && Later::dynamic == 0;
  static constexpr unsigned dynamic = Later::dynamic + (is_dropped || is_static ? 0 : 1);
  template <class T> using With = std::conditional_t<is_static, typename Later::template With<T>[is_static ? extent : 1],
                                                     typename Later::template With<T>>;
};
/// Whether a subview of a `LayoutLeft` or `LayoutRight` view keeps that layout. Counted from the
/// contiguous axis, the kept axes must come first, and only the first and the last of them may be
/// cut. With at most two kept axes, it is enough that the contiguous one is kept.
template <class Layout, class... Slices> constexpr bool keeps_layout() {
  constexpr size_t count = sizeof...(Slices), rank = (0 + ... + !std::is_convertible_v<Slices, size_t>);
  constexpr bool is_left = std::is_same_v<Layout, LayoutLeft>, is_right = std::is_same_v<Layout, LayoutRight>;
  const bool is_kept[] = {!std::is_convertible_v<Slices, size_t>..., false};
  const bool is_whole[] = {std::is_same_v<std::decay_t<Slices>, ALL_t>..., false};
  for (size_t step = 0; step < (rank <= 2 && rank > 0 ? 1 : rank); ++step) {
    const size_t axis = is_left ? step : count - 1 - step;
    const bool may_be_cut = step + 1 == rank || (step == 0 && (is_left || rank <= 2));
    if (!(is_left || is_right) || !(may_be_cut ? is_kept[axis] : is_whole[axis]))
      return false;
  }
  return true;
}
template <class V, class... Slices> struct Subview {
  using Axes = Sliced<typename V::data_type, 0, Slices...>;
  using layout = std::conditional_t<keeps_layout<typename V::array_layout, Slices...>(), typename V::array_layout,
                                    LayoutStride>;
  using type = View<typename Axes::template With<typename Stars<typename V::value_type, Axes::dynamic>::type>,
                    layout, typename V::device_type, typename V::memory_traits>;
};

template <class T> struct SpaceIn { using type = std::conditional_t<is_space<T>::value, T, void>; };
template <class... P> struct SpaceIn<Allocation<P...>> { using type = First<is_memory_space, void, P...>; };
template <class V, class... Before> struct MirrorFor {
  using Space = First<is_space, typename V::MirrorDevice, typename SpaceIn<Before>::type...>;
  using type = typename V::template In<Space>;
};
} // namespace Model

template <class V, class... Slices> using Subview = typename Model::Subview<V, Slices...>::type;
template <class... P, class... Slices> Subview<View<P...>, Slices...> subview(const View<P...>&, Slices...);

#define KERNLINT_MIRROR(name)                                                                      \
  template <class V, class = typename V::MirrorDevice> typename Model::MirrorFor<V>::type name(const V&); \
  template <class A, class V, class = typename V::MirrorDevice>                                    \
  typename Model::MirrorFor<V, A>::type name(const A&, const V&, const std::string& = {});         \
  template <class A, class B, class V, class = typename V::MirrorDevice>                           \
  typename Model::MirrorFor<V, A, B>::type name(const A&, const B&, const V&);
KERNLINT_MIRROR(create_mirror) KERNLINT_MIRROR(create_mirror_view) KERNLINT_MIRROR(create_mirror_view_and_copy)

template <class To, class From> void deep_copy(To&&, const From&);
template <class Space, class To, class From> void deep_copy(const Space&, To&&, const From&);
template <class... Arguments> void resize(Arguments&&...);
template <class... Arguments> void realloc(Arguments&&...);
namespace Experimental {
template <class... Arguments> void local_deep_copy(const Arguments&...);
template <class... Arguments> void local_deep_copy_contiguous(const Arguments&...);
} // namespace Experimental

} // namespace Kokkos
// clang-format on
