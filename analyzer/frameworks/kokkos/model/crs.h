// Graphs that are stored as compressed rows.
#pragma once

// clang-format off
namespace Kokkos {

template <class T, class First, class Second = void, class Size = typename ViewTraits<T*, First, Second>::size_type>
struct Crs {
  using traits = ViewTraits<T*, First, Second>;
  using data_type = T;
  using size_type = Size;
  using array_layout = typename traits::array_layout;
  using execution_space = typename traits::execution_space;
  using memory_space = typename traits::memory_space;
  using device_type = typename traits::device_type;
  using staticcrsgraph_type = Crs;
  using HostMirror = Crs<T, array_layout, typename traits::host_mirror_space, Size>;
  using host_mirror_type = HostMirror;
  using row_map_type = View<Size*, array_layout, device_type>;
  using entries_type = View<T*, array_layout, device_type>;
  row_map_type row_map;
  entries_type entries;
  Crs();
  template <class Rows, class Entries> Crs(const Rows&, const Entries&);
  Size numRows() const;
};
template <class Graph, class Functor> void count_and_fill_crs(Graph&, typename Graph::size_type, const Functor&);
template <class Counts, class Graph> void get_crs_transpose_counts(Counts&, const Graph&, const std::string& = {});
template <class Rows, class Counts>
typename Rows::value_type get_crs_row_map_from_counts(Rows&, const Counts&, const std::string& = {});
template <class Graph> void transpose_crs(Graph&, const Graph&);

} // namespace Kokkos
// clang-format on
