// `mdspan` and its parts, which Kokkos has in its own namespace.
#pragma once

// clang-format off
namespace Kokkos {

inline constexpr size_t dynamic_extent = ~size_t(0);
struct full_extent_t {};
inline constexpr full_extent_t full_extent;
template <class Offset, class Extent, class Stride> struct strided_slice { Offset offset; Extent extent; Stride stride; };
template <class O, class E, class S> strided_slice(O, E, S) -> strided_slice<O, E, S>;

template <class Index, size_t... Fixed> struct extents {
  using index_type = Index;
  using size_type = std::make_unsigned_t<Index>;
  using rank_type = size_t;
  template <class... Given> constexpr extents(const Given&...) {}
  static constexpr size_t rank() { return sizeof...(Fixed); }
  static constexpr size_t rank_dynamic() { return (0 + ... + (Fixed == dynamic_extent)); }
  static constexpr size_t static_extent(size_t axis) { return std::array<size_t, sizeof...(Fixed)>{Fixed...}[axis]; }
  Index extent(size_t) const;
  template <class Other> bool operator==(const Other&) const;
};
namespace Model {
template <class Index, size_t Rank, size_t... Done> struct Dextents : Dextents<Index, Rank - 1, dynamic_extent, Done...> {};
template <class Index, size_t... Done> struct Dextents<Index, 0, Done...> { using type = extents<Index, Done...>; };
template <class> inline constexpr size_t unfixed = dynamic_extent;

template <class Layout, class Extents> struct Mapping {
  using extents_type = Extents;
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = size_t;
  using layout_type = Layout;
  const Extents& extents() const;
  index_type required_span_size() const, stride(size_t) const;
  std::array<index_type, Extents::rank()> strides() const;
  template <class... Indices> index_type operator()(Indices...) const;
  bool is_unique() const, is_exhaustive() const, is_strided() const;
  template <class Other> bool operator==(const Other&) const;
};
} // namespace Model
template <class Index, size_t Rank> using dextents = typename Model::Dextents<Index, Rank>::type;
template <class... Given, Model::If<(std::is_integral_v<Given> && ...)> = 0>
extents(const Given&...) -> extents<size_t, Model::unfixed<Given>...>;

#define KERNLINT_MDSPAN_LAYOUT(name)                                                               \
  struct name {                                                                                    \
    template <class Extents> struct mapping : Model::Mapping<name, Extents> {                      \
      mapping();                                                                                   \
      template <class... Strides> mapping(const Extents&, const Strides&...);                      \
      template <class Other, class = typename Other::layout_type> mapping(const Other&);           \
    };                                                                                             \
  };
KERNLINT_MDSPAN_LAYOUT(layout_left) KERNLINT_MDSPAN_LAYOUT(layout_right) KERNLINT_MDSPAN_LAYOUT(layout_stride)
namespace Experimental {
template <size_t Padding = dynamic_extent> KERNLINT_MDSPAN_LAYOUT(layout_left_padded)
template <size_t Padding = dynamic_extent> KERNLINT_MDSPAN_LAYOUT(layout_right_padded)
} // namespace Experimental

template <class T> struct default_accessor {
  using offset_policy = default_accessor;
  using element_type = T;
  using reference = T&;
  using data_handle_type = T*;
  T& access(T*, size_t) const;
  T* offset(T*, size_t) const;
};

template <class T, class Extents, class Layout = layout_right, class Accessor = default_accessor<T>> struct mdspan {
  using extents_type = Extents;
  using layout_type = Layout;
  using accessor_type = Accessor;
  using mapping_type = typename Layout::template mapping<Extents>;
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using rank_type = size_t;
  using data_handle_type = typename Accessor::data_handle_type;
  using reference = typename Accessor::reference;
  mdspan();
  template <class... Shape> mdspan(Model::Like<data_handle_type>, const Shape&...);
  template <class... Other> mdspan(const mdspan<Other...>&);
  static constexpr size_t rank() { return Extents::rank(); }
  static constexpr size_t rank_dynamic() { return Extents::rank_dynamic(); }
  static constexpr size_t static_extent(size_t axis) { return Extents::static_extent(axis); }
  template <class... Indices> reference operator()(Indices...) const;
#ifdef __cpp_multidimensional_subscript
  template <class... Indices> reference operator[](Indices...) const;
#else
  template <class Index> reference operator[](Index) const;
#endif
  index_type extent(size_t) const, stride(size_t) const;
  size_type size() const;
  bool empty() const, is_unique() const, is_exhaustive() const, is_strided() const;
  const Extents& extents() const;
  const data_handle_type& data_handle() const;
  const mapping_type& mapping() const;
  const Accessor& accessor() const;
};
template <class T, class... Given, Model::If<(std::is_integral_v<Given> && ...)> = 0>
mdspan(T*, const Given&...) -> mdspan<T, dextents<size_t, sizeof...(Given)>>;
template <class T, class I, size_t N> mdspan(T*, const std::array<I, N>&) -> mdspan<T, dextents<size_t, N>>;
template <class T, class I, size_t... Fixed> mdspan(T*, const extents<I, Fixed...>&) -> mdspan<T, extents<I, Fixed...>>;
template <class T, class Mapping>
mdspan(T*, const Mapping&) -> mdspan<T, typename Mapping::extents_type, typename Mapping::layout_type>;

/// The real one keeps static extents and a contiguous layout where it can.
template <class T, class Extents, class Layout, class Accessor, class... Slices>
mdspan<T, dextents<typename Extents::index_type, (0 + ... + !std::is_convertible_v<Slices, size_t>)>, layout_stride, Accessor>
submdspan(const mdspan<T, Extents, Layout, Accessor>&, Slices...);

} // namespace Kokkos
// clang-format on
