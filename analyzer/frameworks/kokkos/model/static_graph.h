// `StaticCrsGraph`, which Kokkos 5 left to Kokkos Kernels.
#pragma once

// clang-format off
namespace Kokkos {

template <class Graph> struct GraphRowViewConst {
  using ordinal_type = const typename Graph::data_type;
  ordinal_type length;
  ordinal_type &colidx(ordinal_type) const, &operator()(ordinal_type) const;
};


template <class T, class First, class Second = void, class Third = void,
          class Size = typename ViewTraits<T*, First, Second, Third>::size_type>
struct StaticCrsGraph {
  using traits = ViewTraits<T*, First, Second, Third>;
  using data_type = T;
  using size_type = Size;
  using array_layout = typename traits::array_layout;
  using execution_space = typename traits::execution_space;
  using device_type = typename traits::device_type;
  using memory_traits = typename traits::memory_traits;
  using staticcrsgraph_type = StaticCrsGraph;
  using HostMirror = StaticCrsGraph<T, array_layout, typename traits::host_mirror_space, memory_traits, Size>;
  using host_mirror_type = HostMirror;
  using row_map_type = View<const Size*, array_layout, device_type, memory_traits>;
  using row_block_type = row_map_type;
  using entries_type = View<T*, array_layout, device_type, memory_traits>;
  entries_type entries;
  row_map_type row_map;
  row_block_type row_block_offsets;
  StaticCrsGraph();
  template <class Entries, class Rows> StaticCrsGraph(const Entries&, const Rows&);
  Size numRows() const;
  bool is_allocated() const;
  GraphRowViewConst<StaticCrsGraph> rowConst(T) const;
  void create_block_partitioning(Size, Size = 4);
};
template <class Graph, class Rows> Graph create_staticcrsgraph(const std::string&, const std::vector<Rows>&);
template <class... P> typename StaticCrsGraph<P...>::HostMirror create_mirror(const StaticCrsGraph<P...>&);
template <class... P> typename StaticCrsGraph<P...>::HostMirror create_mirror_view(const StaticCrsGraph<P...>&);
template <class T, class... P> T maximum_entry(const StaticCrsGraph<T, P...>&);

} // namespace Kokkos
// clang-format on
