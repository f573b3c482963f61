// Sorting, by the whole device or by one team or thread.
#pragma once

// clang-format off
namespace Kokkos {

template <class... Arguments> void sort(const Arguments&...);
namespace Experimental {
#define KERNLINT_SORT(name) template <class... Arguments> void name(const Arguments&...);
KERNLINT_SORT(sort_by_key) KERNLINT_SORT(sort_team) KERNLINT_SORT(sort_by_key_team)
KERNLINT_SORT(sort_thread) KERNLINT_SORT(sort_by_key_thread)
} // namespace Experimental

#define KERNLINT_BIN_OP(Name)                                                                      \
  template <class Keys> struct Name {                                                              \
    Name(...);                                                                                     \
    template <class V> int bin(V&, int) const;                                                     \
    int max_bins() const;                                                                          \
    template <class V, class I, class J> bool operator()(V&, I&, J&) const;                        \
  };
KERNLINT_BIN_OP(BinOp1D) KERNLINT_BIN_OP(BinOp3D)
template <class Keys, class Op, class Space = typename Keys::device_type,
          class Size = typename Space::memory_space::size_type>
struct BinSort {
  using execution_space = typename Space::execution_space;
  using bin_op_type = Op;
  using size_type = Size;
  using value_type = Size;
  using offset_type = View<Size*, Space>;
  using bin_count_type = View<const int*, Space>;
  using const_key_view_type = typename Keys::const_type;
  template <class... Arguments> BinSort(const Arguments&...);
  template <class... Arguments> void sort(const Arguments&...) const;
  void create_permute_vector(...);
  offset_type get_permute_vector() const, get_bin_offsets() const;
  bin_count_type get_bin_count() const;
};

} // namespace Kokkos
// clang-format on
