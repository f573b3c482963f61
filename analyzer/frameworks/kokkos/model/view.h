// Views. Conversions and subscripts take anything, so that a faulty use stays in the tree for the
// rules to judge.
#pragma once

// clang-format off
namespace Kokkos {

namespace Model {
/// Takes `double**[3]` apart.
template <class T> struct Data {
  using value = T;
  template <class V> using With = V;
  static constexpr unsigned rank = 0, dynamic = 0;
};
template <class T> struct Data<T*> {
  using value = typename Data<T>::value;
  template <class V> using With = typename Data<T>::template With<V>*;
  static constexpr unsigned rank = Data<T>::rank + 1, dynamic = Data<T>::dynamic + 1;
};
template <class T, size_t N> struct Data<T[N]> {
  using value = typename Data<T>::value;
  template <class V> using With = typename Data<T>::template With<V>[N];
  static constexpr unsigned rank = Data<T>::rank + 1, dynamic = Data<T>::dynamic;
};
template <class T, unsigned Rank> struct Stars { using type = typename Stars<T, Rank - 1>::type*; };
template <class T> struct Stars<T, 0> { using type = T; };
template <unsigned N> struct Count {
  static constexpr size_t value = N;
  constexpr operator size_t() const { return N; }
  constexpr size_t operator()() const { return N; }
};

template <class T> constexpr size_t static_extent(unsigned axis) {
  if constexpr (std::is_array_v<T>)
    return axis < Data<T>::dynamic    ? 0
           : axis == Data<T>::dynamic ? std::extent_v<T>
                                      : static_extent<std::remove_extent_t<T>>(axis - 1);
  return 0;
}

/// What `view_alloc` and its kin give.
template <class... Properties> struct Allocation {};
template <class... Properties> struct Wrap {};
} // namespace Model

template <class Data, class... Properties> struct ViewTraits {
  using Space = Model::First<is_space, DefaultExecutionSpace, Properties...>;
  using execution_space = typename Space::execution_space;
  using memory_space = typename Space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using array_layout = Model::First<is_array_layout, typename execution_space::array_layout, Properties...>;
  using memory_traits = Model::First<is_memory_traits, MemoryTraits<>, Properties...>;
  using host_mirror_space = Device<DefaultHostExecutionSpace,
                                   std::conditional_t<Model::sides_of<memory_space> == 2, HostSpace, memory_space>>;
  using size_type = typename memory_space::size_type;
  using specialize = void;
  using data_type = Data;
  using value_type = typename Model::Data<Data>::value;
  using const_value_type = const value_type;
  using non_const_value_type = std::remove_const_t<value_type>;
  using const_data_type = typename Model::Data<Data>::template With<const_value_type>;
  using non_const_data_type = typename Model::Data<Data>::template With<non_const_value_type>;
  using scalar_array_type = Data;
  static constexpr Model::Count<Model::Data<Data>::rank> rank{}, Rank{};
  static constexpr Model::Count<Model::Data<Data>::dynamic> rank_dynamic{};
  static constexpr bool is_hostspace = std::is_same_v<memory_space, HostSpace>,
                        is_managed = !memory_traits::is_unmanaged,
                        is_random_access = memory_traits::is_random_access;
};

#define KERNLINT_EXTENTS                                                                           \
  template <class I> size_t extent(I) const;                                                       \
  template <class I> int extent_int(I) const;                                                      \
  template <class I> size_t stride(I) const;                                                       \
  size_t size() const, span() const;                                                               \
  bool span_is_contiguous() const, is_allocated() const;                                           \
  std::string label() const;                                                                       \
  int use_count() const;

template <class Data, class... Properties> struct View : ViewTraits<Data, Properties...> {
  using traits = ViewTraits<Data, Properties...>;
  using typename traits::array_layout, typename traits::device_type, typename traits::memory_traits,
      typename traits::value_type;
  using reference_type = value_type&;
  using pointer_type = value_type*;
  using type = View;
  using array_type = View;
  using uniform_type = View<Data, array_layout, device_type, memory_traits>;
  using const_type = View<typename traits::const_data_type, array_layout, device_type, memory_traits>;
  using non_const_type = View<typename traits::non_const_data_type, array_layout, device_type, memory_traits>;
  using HostMirror = View<typename traits::non_const_data_type, array_layout, typename traits::host_mirror_space>;
  using host_mirror_type = HostMirror;

  View();
  View(const View&);
  ~View();
  template <class Other, class... More> View(const View<Other, More...>&);
  template <class Other, class... More, class First, class... Rest>
  View(const View<Other, More...>&, First, Rest...);
  template <class... Extents> explicit View(const std::string&, Extents...);
  template <size_t N, class... Extents> explicit View(const char (&)[N], Extents...);
  template <class... P, class... Extents> explicit View(const Model::Allocation<P...>&, Extents...);
  template <class... P, class... Extents> explicit View(const Model::Wrap<P...>&, Extents...);
  template <class... Extents> explicit View(pointer_type, Extents...);
  template <class Space, class... Extents> explicit View(const ScratchMemorySpace<Space>&, Extents...);
  View& operator=(const View&);
  template <class Other, class... More> View& operator=(const View<Other, More...>&);

  template <class... Indices> reference_type operator()(Indices...) const;
  template <class... Indices> reference_type access(Indices...) const;
  template <class Index> reference_type operator[](Index) const;
  KERNLINT_EXTENTS
  size_t stride_0() const, stride_1() const, stride_2() const, stride_3() const;
  pointer_type data() const;
  array_layout layout() const;
  void assign_data(pointer_type);
  static constexpr size_t static_extent(unsigned axis) { return Model::static_extent<Data>(axis); }
  static size_t shmem_size(...), required_allocation_size(...);
  template <class Other> bool operator==(const Other&) const;
  template <class Other> bool operator!=(const Other&) const;
};
template <class T> struct is_view : std::false_type {};
template <class... P> struct is_view<View<P...>> : std::true_type {};
template <class T> struct is_view<const T> : is_view<T> {};
template <class T> inline constexpr bool is_view_v = is_view<T>::value;
template <class... P> constexpr unsigned rank(const View<P...>&) { return View<P...>::rank; }

struct ALL_t { constexpr ALL_t operator()() const { return {}; } };
struct WithoutInitializing_t {};
struct AllowPadding_t {};
struct SequentialHostInit_t {};
inline constexpr ALL_t ALL;
inline constexpr WithoutInitializing_t WithoutInitializing;
inline constexpr AllowPadding_t AllowPadding;
inline constexpr SequentialHostInit_t SequentialHostInit;
namespace Impl {
using Kokkos::ALL_t, Kokkos::WithoutInitializing_t;
} // namespace Impl
template <class... P> Model::Allocation<std::decay_t<const P>...> view_alloc(const P&...);
template <class... P> Model::Wrap<P...> view_wrap(P...);
struct ViewAllocateWithoutInitializing : Model::Allocation<> {
  explicit ViewAllocateWithoutInitializing(const std::string&);
};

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
template <class V, class... Slices> struct Subview {
  using Axes = Sliced<typename V::data_type, 0, Slices...>;
  static constexpr unsigned rank = (0 + ... + !std::is_convertible_v<Slices, size_t>);
  /// Kokkos keeps the layout of some contiguous slices. No rule judges a strided one.
  using layout = std::conditional_t<rank == 0, typename V::array_layout, LayoutStride>;
  using type = View<typename Axes::template With<typename Stars<typename V::value_type, Axes::dynamic>::type>,
                    layout, typename V::device_type, typename V::memory_traits>;
};

/// Containers other than `View` say how to move them.
template <class V, class Space> struct Mirror { using type = typename V::template In<Space>; };
template <class Space, class... P> struct Mirror<View<P...>, Space> {
  using type = View<typename View<P...>::non_const_data_type, typename View<P...>::array_layout, Space>;
};
template <class T> struct SpaceIn { using type = std::conditional_t<is_space<T>::value, T, void>; };
template <class... P> struct SpaceIn<Allocation<P...>> { using type = First<is_memory_space, void, P...>; };
template <class V, class... Before> struct MirrorFor {
  using Space = First<is_space, typename V::host_mirror_space, typename SpaceIn<Before>::type...>;
  using type = typename Mirror<V, Space>::type;
};
} // namespace Model

template <class V, class... Slices> using Subview = typename Model::Subview<V, Slices...>::type;
template <class... P, class... Slices> Subview<View<P...>, Slices...> subview(const View<P...>&, Slices...);

#define KERNLINT_MIRROR(name)                                                                      \
  template <class V> typename Model::MirrorFor<V>::type name(const V&);                            \
  template <class A, class V, class = typename V::data_type>                                       \
  typename Model::MirrorFor<V, A>::type name(const A&, const V&, const std::string& = {});         \
  template <class A, class B, class V, class = typename V::data_type>                              \
  typename Model::MirrorFor<V, A, B>::type name(const A&, const B&, const V&);
KERNLINT_MIRROR(create_mirror) KERNLINT_MIRROR(create_mirror_view) KERNLINT_MIRROR(create_mirror_view_and_copy)

template <class To, class From> void deep_copy(To&&, const From&);
template <class Space, class To, class From> void deep_copy(const Space&, To&&, const From&);
template <class... Arguments> void resize(Arguments&&...);
template <class... Arguments> void realloc(Arguments&&...);
namespace Experimental {
template <class... Arguments> void local_deep_copy(const Arguments&...);
} // namespace Experimental

} // namespace Kokkos
// clang-format on
