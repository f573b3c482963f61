// Views. Subscripts take anything and conversions take any space or layout, so that a faulty use
// stays in the tree for the rules to judge.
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
/// `double[]` means the same as `double*`.
template <class T> struct Data<T[]> : Data<T> {
  template <class V> using With = typename Data<T>::template With<V>[];
  static constexpr unsigned rank = Data<T>::rank + 1, dynamic = Data<T>::dynamic + 1;
};
template <class T, unsigned Rank> struct Stars { using type = typename Stars<T, Rank - 1>::type*; };
template <class T> struct Stars<T, 0> { using type = T; };
template <unsigned N> struct Count {
  static constexpr size_t value = N;
  constexpr operator size_t() const { return N; }
  constexpr size_t operator()() const { return N; }
};

template <class T> constexpr size_t static_extent(unsigned axis) {
  if constexpr (std::is_array_v<T> && std::extent_v<T> == 0)
    return axis == 0 ? 0 : static_extent<std::remove_extent_t<T>>(axis - 1);
  else if constexpr (std::is_array_v<T>)
    return axis < Data<T>::dynamic    ? 0
           : axis == Data<T>::dynamic ? std::extent_v<T>
                                      : static_extent<std::remove_extent_t<T>>(axis - 1);
  return 0;
}

template <class Data, class Axes> struct ExtentsOf;
template <class Data, size_t... Axis> struct ExtentsOf<Data, std::index_sequence<Axis...>> {
  using type = extents<size_t, (static_extent<Data>(Axis) == 0 ? dynamic_extent : static_extent<Data>(Axis))...>;
};

template <class Data> struct Dimension {
  static constexpr unsigned rank = Model::Data<Data>::rank, rank_dynamic = Model::Data<Data>::dynamic;
  static constexpr size_t static_extent(unsigned axis) { return Model::static_extent<Data>(axis); }
};

template <class To, class From> constexpr bool have_matching_axes() {
  for (unsigned axis = 0; axis < Data<To>::rank; ++axis) {
    const size_t to = static_extent<To>(axis), from = static_extent<From>(axis);
    if (to != 0 && from != 0 && to != from)
      return false;
  }
  return Data<To>::rank == Data<From>::rank;
}
/// Whether a view of `From` converts to a view of `To`. Overloads on views depend on it.
template <class To, class From>
inline constexpr bool converts =
    have_matching_axes<To, From>() && (std::is_same_v<typename Data<To>::value, typename Data<From>::value> ||
                                       std::is_same_v<typename Data<To>::value, const typename Data<From>::value>);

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
  using host_mirror_space = std::conditional_t<Model::sides_of<memory_space> == 2, HostSpace, memory_space>;
  using MirrorDevice = Device<DefaultHostExecutionSpace, host_mirror_space>;
  using size_type = typename memory_space::size_type;
  using specialize = void;
  using dimension = Model::Dimension<Data>;
  using data_type = Data;
  using value_type = typename Model::Data<Data>::value;
  using const_value_type = const value_type;
  using non_const_value_type = std::remove_const_t<value_type>;
  using const_data_type = typename Model::Data<Data>::template With<const_value_type>;
  using non_const_data_type = typename Model::Data<Data>::template With<non_const_value_type>;
  using scalar_array_type = Data;
  using const_scalar_array_type = const_data_type;
  using non_const_scalar_array_type = non_const_data_type;
  using HostMirrorSpace = host_mirror_space;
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
  size_t stride_0() const, stride_1() const, stride_2() const, stride_3() const, stride_4() const, \
      stride_5() const, stride_6() const, stride_7() const;                                        \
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
  using type = View<Data, array_layout, device_type, memory_traits>;
  using array_type = type;
  using const_type = View<typename traits::const_data_type, array_layout, device_type, memory_traits>;
  using non_const_type = View<typename traits::non_const_data_type, array_layout, device_type, memory_traits>;
  /// The type of a mirror in another space.
  template <class Other> using In = View<typename traits::non_const_data_type, array_layout, Other>;
  using HostMirror = In<typename traits::MirrorDevice>;
  using host_mirror_type = HostMirror;

  /// The uniform types spell all views that differ only in their template arguments in one way.
  using UniformLayout = std::conditional_t<Model::Data<Data>::rank == 0 ||
                                               (Model::Data<Data>::rank == 1 && std::is_same_v<array_layout, LayoutRight>),
                                           LayoutLeft, array_layout>;
#define KERNLINT_UNIFORM(name, ...)                                                                \
  using uniform##name##_type = View<__VA_ARGS__, UniformLayout, device_type, MemoryTraits<>>;      \
  using uniform##name##_nomemspace_type =                                                          \
      View<__VA_ARGS__, UniformLayout, Device<typename traits::execution_space, AnonymousSpace>, MemoryTraits<>>;
  KERNLINT_UNIFORM(, Data) KERNLINT_UNIFORM(_const, typename traits::const_data_type)
  KERNLINT_UNIFORM(_runtime, typename Model::Stars<value_type, Model::Data<Data>::rank>::type)
  KERNLINT_UNIFORM(_runtime_const, typename Model::Stars<const value_type, Model::Data<Data>::rank>::type)

  using element_type = value_type;
  using reference = value_type&;
  using data_handle_type = value_type*;
  using index_type = size_t;
  using rank_type = size_t;
  using extents_type = typename Model::ExtentsOf<Data, std::make_index_sequence<Model::Data<Data>::rank>>::type;
  using layout_type = std::conditional_t<
      std::is_same_v<array_layout, LayoutLeft>, Experimental::layout_left_padded<>,
      std::conditional_t<std::is_same_v<array_layout, LayoutRight>, Experimental::layout_right_padded<>, layout_stride>>;
  using accessor_type = default_accessor<value_type>;
  using mapping_type = typename layout_type::template mapping<extents_type>;
  using mdspan_type = mdspan<value_type, extents_type, layout_type>;

  View();
  View(const View&);
  ~View();
  template <class Other, class... More, Model::If<Model::converts<Data, Other>> = 0> View(const View<Other, More...>&);
  template <class Other, class... More, Model::If<!Model::converts<Data, Other>> = 0>
  explicit View(const View<Other, More...>&);
  template <class... Parts> View(const mdspan<Parts...>&);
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
  pointer_type data() const;
  array_layout layout() const;
  void assign_data(pointer_type);
  template <class... Accessor> mdspan_type to_mdspan(const Accessor&...) const;
  template <class... Parts> operator mdspan<Parts...>() const;
  const extents_type& extents() const;
  const mapping_type& mapping() const;
  pointer_type data_handle() const;
  bool empty() const;
  static constexpr size_t static_extent(unsigned axis) { return Model::static_extent<Data>(axis); }
  static size_t shmem_size(...), required_allocation_size(...);
  template <class... Other> bool operator==(const View<Other...>&) const;
  template <class... Other> bool operator!=(const View<Other...>&) const;
};
KERNLINT_INSTANCE_OF(is_view, View)
template <class To, class From, class T = Model::Plain<To>, class F = Model::Plain<From>>
struct is_always_assignable
    : std::bool_constant<Model::converts<typename T::data_type, typename F::data_type> &&
                         Impl::MemorySpaceAccess<typename T::memory_space, typename F::memory_space>::assignable &&
                         (std::is_same_v<typename T::array_layout, typename F::array_layout> || T::rank <= 1 ||
                          std::is_same_v<typename T::array_layout, LayoutStride>)> {};
template <class To, class From> inline constexpr bool is_always_assignable_v = is_always_assignable<To, From>::value;
template <class To, class From> bool is_assignable(const To&, const From&);
template <class... P> constexpr unsigned rank(const View<P...>&) { return View<P...>::rank; }

struct ALL_t {
  constexpr ALL_t operator()() const { return {}; }
  constexpr bool operator==(ALL_t) const { return true; }
};
struct WithoutInitializing_t {};
struct AllowPadding_t {};
struct SequentialHostInit_t {};
inline constexpr ALL_t ALL;
inline constexpr WithoutInitializing_t WithoutInitializing;
inline constexpr AllowPadding_t AllowPadding;
inline constexpr SequentialHostInit_t SequentialHostInit;
namespace Impl {
using Kokkos::ALL_t, Kokkos::WithoutInitializing_t, Kokkos::AllowPadding_t, Kokkos::SequentialHostInit_t;
template <class... Properties> using ViewCtorProp = Model::Allocation<Properties...>;
// A project with a layout of its own specialises `ViewOffset`.
template <class Dimension, class Layout, class Enable = void> struct ViewOffset;
template <unsigned DomainRank, unsigned RangeRank> struct SubviewExtents {
  size_t domain_offset(unsigned) const, range_extent(unsigned) const;
  unsigned range_index(unsigned) const;
};
} // namespace Impl
template <class... P> Model::Allocation<std::decay_t<const P>...> view_alloc(const P&...);
template <class... P> Model::Wrap<P...> view_wrap(P...);
struct ViewAllocateWithoutInitializing : Model::Allocation<> {
  explicit ViewAllocateWithoutInitializing(const std::string&);
};

} // namespace Kokkos
// clang-format on
