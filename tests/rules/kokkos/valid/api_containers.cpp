// The containers beside `View`, and the names that Kokkos 5 removed.
// Compiled with `scripts/check-models`, not run.
#include <Kokkos_Bitset.hpp>
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_UnorderedMap.hpp>

namespace KE = Kokkos::Experimental;
using Space = Kokkos::DefaultExecutionSpace;

// --- a map that adds
int count(Kokkos::View<int*> keys) {
  using Map = Kokkos::UnorderedMap<int, int>;
  using Add = Kokkos::UnorderedMapInsertOpTypes<Kokkos::View<int*, Space>, Map::size_type>::AtomicAdd;
  Map map(keys.extent(0));
  Kokkos::Bitset<Space> seen(keys.extent(0));
  Kokkos::parallel_for(keys.extent(0), KOKKOS_LAMBDA(int i) {
    if (map.insert(keys(i), 1, Add()).existing())
      seen.set(i);
  });
  return map.size() + Kokkos::ConstBitset<Space>(seen).count();
}

// --- a scatter view that keeps the maximum
void peak(Kokkos::View<double*> bins, Kokkos::View<int*> bin) {
  auto scatter = KE::create_scatter_view(KE::ScatterMax(), bins);
  static_assert(KE::is_scatter_view_v<decltype(scatter)>);
  Kokkos::parallel_for(bin.extent(0), KOKKOS_LAMBDA(int i) { scatter.access()(bin(i)).update(i); });
  KE::contribute(bins, scatter);
}

// --- overloads on dual and dynamic-rank views
int size(const Kokkos::DualView<const double*>&);
int size(const std::vector<double>&);

void fill(Kokkos::DualView<double*> dual) {
  Kokkos::DynRankView<double> any("any", size(dual), 3);
  auto column = Kokkos::subdynrankview(any, Kokkos::ALL, 0);
  static_assert(Kokkos::is_dyn_rank_view_v<decltype(column)> && Kokkos::is_dual_view_v<decltype(dual)>);
  KE::OffsetView<double**> halo("halo", {-1, 4}, {-1, 4});
  auto row = subview(halo, 0, Kokkos::ALL);
  Kokkos::parallel_for(column.extent(0), KOKKOS_LAMBDA(int i) { column(i) = row(row.begin(0)) + rank(any); });
}

// --- compressed rows
void link(int rows, Kokkos::View<int*> degree) {
  Kokkos::Crs<int, Space, void, int> graph;
  Kokkos::count_and_fill_crs(graph, rows, KOKKOS_LAMBDA(int row, int* entries) {
    if (entries)
      entries[0] = row;
    return 1;
  });
  Kokkos::parallel_for(graph.numRows(), KOKKOS_LAMBDA(int i) { degree(i) = graph.row_map(i + 1) - graph.row_map(i); });
}

// --- what Kokkos 5 removed [Kokkos 4]
#include <Kokkos_StaticCrsGraph.hpp>
#include <Kokkos_Vector.hpp>

void degrees(const std::vector<std::vector<int>>& rows, Kokkos::DualView<int*> out) {
  auto graph = Kokkos::create_staticcrsgraph<Kokkos::StaticCrsGraph<int, Space>>("graph", rows);
  Kokkos::vector<int> sizes;
  sizes.push_back(Kokkos::maximum_entry(graph));
  std::vector<Space> halves = KE::partition_space(Space(), 1, 1);
  auto degree = out.d_view;
  Kokkos::parallel_for(graph.numRows(), KOKKOS_LAMBDA(int i) { degree(i) = graph.rowConst(i).length; });
}
