// `cuda::std::span` and `cuda::std::mdspan`, which libcu++ also has in C++17.
#pragma once

#include <cuda-model/libcudacxx.h>

// clang-format off
namespace cuda::std {

inline constexpr size_t dynamic_extent = SIZE_MAX;

template <class T, size_t Extent = dynamic_extent> struct span {
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  static constexpr size_t extent = Extent;

  span() = default;
  span(T*, size_t);
  template <class End, class = enable_if_t<is_pointer_v<End>>> span(T*, End);
  template <class Range, class = enable_if_t<is_convertible_v<decltype(::std::data(declval<Range&>())), T*>>>
  span(Range&&);
  T &operator[](size_t) const, &front() const, &back() const, *data() const, *begin() const, *end() const;
  reverse_iterator<T*> rbegin() const, rend() const;
  size_t size() const, size_bytes() const;
  bool empty() const;
  span<T> first(size_t) const, last(size_t) const, subspan(size_t, size_t = dynamic_extent) const;
  template <size_t Count> span<T, Count> first() const;
  template <size_t Count> span<T, Count> last() const;
  template <size_t Offset, size_t Count = dynamic_extent> span<T, Count> subspan() const;

  T* __data = nullptr;
  size_t __size = 0;
};
template <class T, class End> span(T*, End) -> span<T>;
template <class T, size_t N> span(T (&)[N]) -> span<T, N>;
template <class Range> span(Range&& range) -> span<remove_pointer_t<decltype(range.data())>>;
template <class T, size_t N> span<const byte> as_bytes(span<T, N>);
template <class T, size_t N> span<byte> as_writable_bytes(span<T, N>);

template <class Index, size_t... Extents> struct extents {
  using index_type = Index;
  using size_type = make_unsigned_t<Index>;
  using rank_type = size_t;
  template <class... Sizes> extents(Sizes...);
  static constexpr size_t rank() { return sizeof...(Extents); }
  static constexpr size_t rank_dynamic() { return (0 + ... + (Extents == dynamic_extent)); }
  static constexpr size_t static_extent(size_t axis) { return array<size_t, rank()>{Extents...}[axis]; }
  Index extent(size_t) const;
};
template <class... Sizes> extents(Sizes...) -> extents<size_t, (sizeof(Sizes) ? dynamic_extent : 0)...>;
template <class Index, size_t... Axes>
extents<Index, (Axes | dynamic_extent)...> __all_dynamic(index_sequence<Axes...>);
template <class Index, size_t Rank> using dextents = decltype(__all_dynamic<Index>(make_index_sequence<Rank>()));
template <size_t Rank, class Index = size_t> using dims = dextents<Index, Rank>;

#define KERNLINT_LAYOUT(name)                                                                      \
  struct name {                                                                                    \
    template <class Extents> struct mapping {                                                      \
      using extents_type = Extents;                                                                \
      using layout_type = name;                                                                    \
      using index_type = typename Extents::index_type;                                             \
      mapping();                                                                                   \
      template <class... Strides> mapping(const Extents&, Strides...);                             \
      const Extents& extents() const;                                                              \
      index_type required_span_size() const, stride(size_t) const;                                 \
      template <class... Indices> index_type operator()(Indices...) const;                         \
    };                                                                                             \
  };
KERNLINT_LAYOUT(layout_right) KERNLINT_LAYOUT(layout_left) KERNLINT_LAYOUT(layout_stride)
template <class T> struct default_accessor {};

template <class T, class Extents, class Layout = layout_right, class Accessor = default_accessor<T>>
struct mdspan {
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using extents_type = Extents;
  using layout_type = Layout;
  using accessor_type = Accessor;
  using mapping_type = typename Layout::template mapping<Extents>;
  using index_type = typename Extents::index_type;
  using size_type = typename Extents::size_type;
  using data_handle_type = T*;
  using reference = T&;

  mdspan() = default;
  template <class... Shape> mdspan(T*, Shape...);
  template <class U, class... Rest> mdspan(const mdspan<U, Rest...>&);
  template <class... Indices> T& operator()(Indices...) const;
  template <class Index> T& operator[](Index) const;
  static constexpr size_t rank() { return Extents::rank(); }
  static constexpr size_t rank_dynamic() { return Extents::rank_dynamic(); }
  static constexpr size_t static_extent(size_t axis) { return Extents::static_extent(axis); }
  index_type extent(size_t) const, stride(size_t) const;
  size_type size() const;
  bool empty() const, is_unique() const, is_exhaustive() const, is_strided() const;
  const Extents& extents() const;
  const mapping_type& mapping() const;
  T* data_handle() const;

  T* __data = nullptr;
  Extents __extents;
};
template <class T, class... Sizes, class = enable_if_t<(is_convertible_v<Sizes, size_t> && ...)>>
mdspan(T*, Sizes...) -> mdspan<T, dims<sizeof...(Sizes)>>;
template <class T, class Index, size_t... Extents>
mdspan(T*, extents<Index, Extents...>) -> mdspan<T, extents<Index, Extents...>>;
template <class T, class Mapping>
mdspan(T*, Mapping) -> mdspan<T, typename Mapping::extents_type, typename Mapping::layout_type>;

struct full_extent_t {};
inline constexpr full_extent_t full_extent;
// A slice that is a number removes its axis.
template <class T, class Extents, class... Rest, class... Slices>
mdspan<T, dextents<typename Extents::index_type, (0 + ... + !is_convertible_v<Slices, size_t>)>, layout_stride>
submdspan(const mdspan<T, Extents, Rest...>&, Slices...);

} // namespace cuda::std
// clang-format on
