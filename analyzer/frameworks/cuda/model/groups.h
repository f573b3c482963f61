// Cooperative groups.
#pragma once

// The real header brings these in too, and programs count on it.
#include <cuda-model/libcudacxx_atomic.h>

// clang-format off
namespace cooperative_groups {

struct thread_group {
  void sync() const;
  unsigned long long size() const, num_threads() const, thread_rank() const;
};
struct thread_block : thread_group {
  static void sync();
  static unsigned size(), num_threads(), thread_rank();
  static dim3 group_index(), thread_index(), group_dim(), dim_threads();
  struct arrival_token {};
  static arrival_token barrier_arrive();
  static void barrier_wait(arrival_token&&);
};
struct grid_group : thread_group {
  void sync() const;
  bool is_valid() const;
  static unsigned long long size(), num_threads(), thread_rank(), block_rank(), num_blocks();
  static unsigned long long cluster_rank(), num_clusters();
  static dim3 group_dim(), dim_blocks(), block_index(), dim_threads(), thread_index(), dim_clusters(),
      cluster_index();
  struct arrival_token {};
  arrival_token barrier_arrive() const;
  void barrier_wait(arrival_token&&) const;
};
struct cluster_group : thread_group {
  static void sync();
  static unsigned block_rank(), num_blocks(), thread_rank(), size(), num_threads(),
      query_shared_rank(const void*);
  static dim3 dim_blocks(), block_index(), dim_threads(), thread_index();
  struct arrival_token {};
  static arrival_token barrier_arrive();
  static void barrier_wait(), barrier_wait(arrival_token&&);
  template <class T> static T* map_shared_rank(T*, int);
};
struct coalesced_group : thread_group {
  void sync() const;
  unsigned size() const, num_threads() const, thread_rank() const, meta_group_rank() const,
      meta_group_size() const, ballot(int) const;
  int any(int) const, all(int) const;
  template <class T> T shfl(T, int) const;
  template <class T> T shfl_up(T, int) const;
  template <class T> T shfl_down(T, int) const;
  template <class T> unsigned match_any(T) const;
  template <class T> unsigned match_all(T, int&) const;
};
template <unsigned Size, class Parent = void> struct thread_block_tile : coalesced_group {
  template <class Other> thread_block_tile(const thread_block_tile<Size, Other>&);
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
  template <class T> T shfl_xor(T, unsigned) const;
};
template <unsigned... Sizes> struct block_tile_memory {};

thread_block this_thread_block();
template <unsigned... Sizes> thread_block this_thread_block(block_tile_memory<Sizes...>&);
grid_group this_grid();
cluster_group this_cluster();
thread_block_tile<1> this_thread();
coalesced_group coalesced_threads(), binary_partition(const coalesced_group&, bool),
    tiled_partition(const coalesced_group&, unsigned);
template <class Label> coalesced_group labeled_partition(const coalesced_group&, Label);
thread_group tiled_partition(const thread_group&, unsigned);
template <unsigned Size, class Parent> thread_block_tile<Size, Parent> tiled_partition(const Parent&);

template <class Group> void sync(const Group&);
template <class Group> auto thread_rank(const Group& group) -> decltype(group.thread_rank());
template <class Group> auto group_size(const Group& group) -> decltype(group.num_threads());
template <class Group, class Function, class... Arguments>
void invoke_one(const Group&, Function&&, Arguments&&...);
template <class Group, class Function, class... Arguments>
std::decay_t<std::invoke_result_t<Function, Arguments...>> invoke_one_broadcast(const Group&, Function&&, Arguments&&...);
template <class Group> void wait(const Group&);
template <unsigned Stages, class Group> void wait_prior(const Group&);
template <class Group> void memcpy_async(const Group&, ...);
template <class Group, class T, class Op> T reduce(const Group&, T, Op);
template <class Group, class T, class... Op> T inclusive_scan(const Group&, T, Op...);
template <class Group, class T, class... Op> T exclusive_scan(const Group&, T, Op...);
// The second argument of these is an atomic, or for `reduce_store_async` also a pointer.
template <class Group, class Target, class T, class Op> void reduce_update_async(const Group&, Target&&, T, Op);
template <class Group, class Target, class T, class Op> void reduce_store_async(const Group&, Target&&, T, Op);
template <class Group, class Target, class T, class... Op> T inclusive_scan_update(const Group&, Target&&, T, Op...);
template <class Group, class Target, class T, class... Op> T exclusive_scan_update(const Group&, Target&&, T, Op...);
#define KERNLINT_COMBINER(name) template <class T> struct name { T operator()(T, T) const; };
KERNLINT_COMBINER(plus) KERNLINT_COMBINER(less) KERNLINT_COMBINER(greater)
KERNLINT_COMBINER(bit_and) KERNLINT_COMBINER(bit_or) KERNLINT_COMBINER(bit_xor)

// Where CUDA 11 had the tiles that are larger than a warp.
namespace experimental {
using cooperative_groups::block_tile_memory, cooperative_groups::this_thread_block,
    cooperative_groups::tiled_partition;
} // namespace experimental

} // namespace cooperative_groups
// clang-format on
