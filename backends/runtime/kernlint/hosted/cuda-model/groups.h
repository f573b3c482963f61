// Cooperative groups. This takes the place of the model, whose groups hold nothing.
#pragma once

#include <cuda-model/libcudacxx_atomic.h>

namespace cooperative_groups {

class thread_group {
public:
  thread_group(kernlint::Party party, unsigned long long rank, unsigned long long size)
      : party(party), rank_(rank), size_(size) {}
  void sync() const { kernlint::meet(party); }
  unsigned long long size() const { return size_; }
  unsigned long long num_threads() const { return size_; }
  unsigned long long thread_rank() const { return rank_; }

  template <class T, class Operation>
  kernlint::Scanned<T> scan(const T& value, Operation operation) const {
    const bool is_slice = party.scope == kernlint::Party::Scope::Team;
    return kernlint::scan_over(party, value, operation,
                               is_slice ? kernlint::team_rank() / static_cast<int>(size_) : 0);
  }

  kernlint::Party party;

private:
  unsigned long long rank_;
  unsigned long long size_;
};

struct thread_block : thread_group {
  thread_block() : thread_group(kernlint::whole_block, thread_rank(), size()) {}
  static void sync() { __syncthreads(); }
  static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned num_threads() { return size(); }
  static unsigned thread_rank() { return kernlint::team_rank(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
};

struct grid_group : thread_group {
  grid_group() : thread_group({kernlint::Party::Scope::Grid}, thread_rank(), size()) {}
  static bool is_valid() { return true; }
  static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  static unsigned long long block_rank() {
    return ((1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x) + blockIdx.x;
  }
  static unsigned long long size() { return num_blocks() * thread_block::size(); }
  static unsigned long long num_threads() { return size(); }
  static unsigned long long thread_rank() {
    return (block_rank() * thread_block::size()) + thread_block::thread_rank();
  }
  static dim3 group_dim() { return gridDim; }
  static dim3 dim_blocks() { return gridDim; }
  static dim3 block_index() { return blockIdx; }
};

/// Lanes of one warp, or whole warps of one block.
class coalesced_group : public thread_group {
public:
  explicit coalesced_group(kernlint::Lanes lanes)
      : thread_group(kernlint::lanes_in(lanes),
                     __popcll(lanes & ((kernlint::Lanes{1} << kernlint::lane()) - 1)),
                     __popcll(lanes)) {}

  /// The tile of `parent` that holds this thread.
  coalesced_group(const thread_group& parent, unsigned width)
      : thread_group(tile_of(parent, width), parent.thread_rank() % width, width),
        position_(parent.thread_rank() / width), count_((parent.size() + width - 1) / width) {}

  unsigned size() const { return thread_group::size(); }
  unsigned num_threads() const { return size(); }
  unsigned thread_rank() const { return thread_group::thread_rank(); }
  unsigned meta_group_rank() const { return position_; }
  unsigned meta_group_size() const { return count_; }

  kernlint::Mask ballot(int test) const {
    return scan(kernlint::Mask{test != 0} << thread_rank(), std::bit_or<kernlint::Mask>()).total;
  }
  int any(int test) const { return scan(test != 0, std::logical_or<bool>()).total; }
  int all(int test) const { return scan(test != 0, std::logical_and<bool>()).total; }
  template <class T>
  T shfl(T value, int source) const {
    const unsigned wanted = static_cast<unsigned>(source) % size();
    return kernlint::value_from(party, value,
                                party.scope == kernlint::Party::Scope::Warp
                                    ? nth_lane(party.lanes, wanted)
                                    : kernlint::team_rank() - thread_rank() + wanted);
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return shfl(value, delta <= thread_rank() ? thread_rank() - delta : thread_rank());
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return shfl(value, delta < size() - thread_rank() ? thread_rank() + delta : thread_rank());
  }
  template <class T>
  T shfl_xor(T value, unsigned bits) const {
    return shfl(value, thread_rank() ^ bits);
  }

private:
  static int nth_lane(kernlint::Lanes lanes, unsigned position) {
    for (; position > 0; --position)
      lanes &= lanes - 1;
    return __ffsll(static_cast<long long>(lanes)) - 1;
  }

  static kernlint::Party tile_of(const thread_group& parent, unsigned width) {
    if (width > static_cast<unsigned>(kernlint::warp_size()))
      return {kernlint::Party::Scope::Team, 0, width < thread_block::size()};
    const bool is_in_warp = parent.party.scope == kernlint::Party::Scope::Warp;
    const kernlint::Lanes all = is_in_warp ? parent.party.lanes : ~kernlint::Lanes{0};
    const unsigned first = (is_in_warp ? parent.thread_rank() : kernlint::lane()) / width * width;
    kernlint::Lanes lanes = 0;
    for (unsigned position = first; position < first + width && nth_lane(all, position) >= 0;
         ++position)
      lanes |= kernlint::Lanes{1} << nth_lane(all, position);
    return kernlint::lanes_in(lanes);
  }

  unsigned position_ = 0;
  unsigned count_ = 1;
};

template <unsigned Size, class Parent = void>
struct thread_block_tile : coalesced_group {
  explicit thread_block_tile(const thread_group& parent) : coalesced_group(parent, Size) {}
  template <class Other>
  thread_block_tile(const thread_block_tile<Size, Other>& same) : coalesced_group(same) {}
  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

// clang-format off
template <unsigned... Sizes> struct block_tile_memory {};
template <class... Memory> thread_block this_thread_block(Memory&...) { return {}; }
inline grid_group this_grid() { return {}; }
inline thread_block_tile<1> this_thread() { return thread_block_tile<1>(thread_block()); }
inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
inline coalesced_group tiled_partition(const thread_group& parent, unsigned width) { return {parent, width}; }
template <unsigned Size, class Parent> thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(static_cast<const thread_group&>(parent));
}
template <class Label> coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  return coalesced_group(kernlint::match(parent.party, label));
}
inline coalesced_group binary_partition(const coalesced_group& parent, bool test) { return labeled_partition(parent, test); }

template <class T> using plus = std::plus<T>;
template <class T> using bit_and = std::bit_and<T>;
template <class T> using bit_or = std::bit_or<T>;
template <class T> using bit_xor = std::bit_xor<T>;
template <class T> struct less : kernlint::Least {};
template <class T> struct greater : kernlint::Greatest {};

template <class Group> void sync(const Group& group) { group.sync(); }
template <class Group> auto thread_rank(const Group& group) { return group.thread_rank(); }
template <class Group> auto group_size(const Group& group) { return group.size(); }
template <class Group, class T, class Op> T reduce(const Group& group, T value, Op op) { return group.scan(value, op).total; }
template <class Group, class T, class Op = plus<T>> T inclusive_scan(const Group& group, T value, Op op = {}) {
  return group.scan(value, op).through;
}
template <class Group, class T, class Op = plus<T>> T exclusive_scan(const Group& group, T value, Op op = {}) {
  const auto scanned = group.scan(value, op);
  return scanned.is_first ? T() : scanned.before;
}
template <class Group, class Function, class... Arguments>
void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0)
    function(std::forward<Arguments>(arguments)...);
}

/// One thread copies all, so a read before `wait` races with it.
template <class Group> void memcpy_async(const Group& group, void* to, const void* from, size_t bytes) {
  invoke_one(group, [&] { std::memcpy(to, from, bytes); });
}
template <class Group> void wait(const Group& group) { group.sync(); }
template <unsigned Stages, class Group> void wait_prior(const Group& group) { group.sync(); }

namespace experimental {
using cooperative_groups::block_tile_memory, cooperative_groups::this_thread_block, cooperative_groups::tiled_partition;
} // namespace experimental
// clang-format on

} // namespace cooperative_groups
