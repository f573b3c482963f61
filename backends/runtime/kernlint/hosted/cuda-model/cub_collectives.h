// CUB's reductions, scans, loads and stores.
#pragma once

#define KERNLINT_STORAGE const void* __storage = nullptr;
#include_next <cuda-model/cub_collectives.h>
#include <optional>

namespace kernlint {

/// The lanes of CUB's logical warp.
inline Party logical_warp(int width) {
  const Lanes lanes = width >= 64 ? ~Lanes{0} : (Lanes{1} << width) - 1;
  return lanes_in(lanes << (lane() / width * width));
}

/// Over the threads for which `is_valid` holds.
template <class T, class Operation>
T reduce_valid(Party party, const T& value, Operation operation, bool is_valid) {
  using Part = std::optional<T>;
  const auto join = [&](const Part& left, const Part& right) {
    return left && right ? Part(operation(*left, *right)) : left ? left : right;
  };
  return total_over(party, is_valid ? Part(value) : Part(), join).value_or(value);
}

template <class T, int count, class Operation>
T fold(const T (&items)[count], Operation operation) {
  return std::accumulate(items + 1, items + count, items[0], operation);
}

/// Scans the `count` items of each thread. `extra` gets the total of all, or is a function that
/// takes it and gives what precedes the first item.
template <class T, class Operation, class... Extra>
void scan_items(Party party, const T* in, T* out, int count, Operation operation, bool is_inclusive,
                std::optional<T> start, Extra&... extra) {
  const auto scanned =
      scan_over(party, std::accumulate(in + 1, in + count, in[0], operation), operation);
  [[maybe_unused]] const auto use = [&](auto& given) {
    if constexpr (std::is_invocable_v<decltype(given), T>)
      start =
          value_from(party, team_rank() < warp_size() ? T(given(scanned.total)) : scanned.total, 0);
    else
      given = scanned.total;
  };
  (use(extra), ...);
  if (!scanned.is_first)
    start = start ? operation(*start, scanned.before) : scanned.before;
  for (int i = 0; i < count; ++i) {
    const T through = start ? operation(*start, in[i]) : in[i];
    out[i] = is_inclusive ? through : start.value_or(T());
    start = through;
  }
}

/// Where this thread's item lies in its block's tile.
inline int item_position(bool is_striped, int threads, int items, int item) {
  return is_striped ? (item * threads) + team_rank() : (team_rank() * items) + item;
}

} // namespace kernlint

// clang-format off
namespace cub {

// In each group of definitions, `HEAD` is the class's template head and `CLASS` is its name.
// `KERNLINT_USE` notes that a call works in the block's temporary storage.
#define KERNLINT_DEFINE_COLLECTIVE(name) HEAD CLASS::name() {} HEAD CLASS::name(TempStorage& given) : __storage(&given) {}
#define KERNLINT_DEFINE_REDUCTIONS(party, rank, qualifier)                                         \
  HEAD template <class Op> T CLASS::Reduce(T value, Op op) { KERNLINT_USE; return kernlint::total_over(party, value, op); } \
  HEAD template <class Op> T CLASS::Reduce(T value, Op op, int valid) { KERNLINT_USE; return kernlint::reduce_valid(party, value, op, rank < valid); } \
  HEAD template <int Items, class Op> T CLASS::Reduce(qualifier T (&items)[Items], Op op) { return Reduce(kernlint::fold(items, op), op); } \
  HEAD T CLASS::Sum(T value) { return Reduce(value, std::plus<T>()); }                             \
  HEAD T CLASS::Sum(T value, int valid) { return Reduce(value, std::plus<T>(), valid); }           \
  HEAD template <int Items> T CLASS::Sum(qualifier T (&items)[Items]) { return Reduce(items, std::plus<T>()); }
#define KERNLINT_DEFINE_SCAN(name, is_inclusive, party, In, Out, items, ...)                       \
  HEAD template <__VA_ARGS__ class... Total> void CLASS::name##Sum(In, Out, Total&... total) {     \
    KERNLINT_USE; kernlint::scan_items<T>(party, items, std::plus<T>(), is_inclusive, {}, total...);             \
  }                                                                                                \
  HEAD template <__VA_ARGS__ class Op, class... Total, class> void CLASS::name##Scan(In, Out, Op op, Total&... total) { \
    KERNLINT_USE; kernlint::scan_items<T>(party, items, op, is_inclusive, {}, total...);                         \
  }                                                                                                \
  HEAD template <__VA_ARGS__ class Op, class... Total, class> void CLASS::name##Scan(In, Out, T start, Op op, Total&... total) { \
    KERNLINT_USE; kernlint::scan_items<T>(party, items, op, is_inclusive, start, total...);                      \
  }
#define KERNLINT_DEFINE_SCANS(party, In, Out, items, ...)                                          \
  KERNLINT_DEFINE_SCAN(Inclusive, true, party, In, Out, KERNLINT_UNPACK items, __VA_ARGS__)        \
  KERNLINT_DEFINE_SCAN(Exclusive, false, party, In, Out, KERNLINT_UNPACK items, __VA_ARGS__)

#define KERNLINT_USE const kernlint::StorageUse use(__storage)
#define HEAD template <class T, int X, BlockReduceAlgorithm A, int Y, int Z, int Arch>
#define CLASS BlockReduce<T, X, A, Y, Z, Arch>
KERNLINT_DEFINE_COLLECTIVE(BlockReduce) KERNLINT_DEFINE_REDUCTIONS(kernlint::whole_block, kernlint::team_rank(), )
#undef HEAD
#undef CLASS

#define HEAD template <class T, int X, BlockScanAlgorithm A, int Y, int Z, int Arch>
#define CLASS BlockScan<T, X, A, Y, Z, Arch>
KERNLINT_DEFINE_COLLECTIVE(BlockScan)
KERNLINT_DEFINE_SCANS(kernlint::whole_block, T in, T& out, (&in, &out, 1), )
KERNLINT_DEFINE_SCANS(kernlint::whole_block, T (&in)[Items], T (&out)[Items], (in, out, Items), int Items, )
#undef HEAD
#undef CLASS
#undef KERNLINT_USE

#define KERNLINT_USE
#define HEAD template <class T, int Lanes, int Arch>
#define CLASS WarpReduce<T, Lanes, Arch>
KERNLINT_DEFINE_COLLECTIVE(WarpReduce) KERNLINT_DEFINE_REDUCTIONS(kernlint::logical_warp(Lanes), kernlint::lane() % Lanes, const)
#undef CLASS
#define CLASS WarpScan<T, Lanes, Arch>
KERNLINT_DEFINE_COLLECTIVE(WarpScan) KERNLINT_DEFINE_SCANS(kernlint::logical_warp(Lanes), T in, T& out, (&in, &out, 1), )
#undef HEAD
#undef CLASS
#undef KERNLINT_USE

#define HEAD template <class T, int X, int Items, BlockLoadAlgorithm A, int Y, int Z, int Arch>
#define CLASS BlockLoad<T, X, Items, A, Y, Z, Arch>
KERNLINT_DEFINE_COLLECTIVE(BlockLoad)
HEAD template <class Iterator> void CLASS::Load(Iterator from, T (&items)[Items], int valid) {
  const kernlint::StorageUse use(A >= BLOCK_LOAD_TRANSPOSE ? __storage : nullptr);
  for (int i = 0; i < Items; ++i) {
    if (const int at = kernlint::item_position(A == BLOCK_LOAD_STRIPED, X * Y * Z, Items, i); at < valid)
      items[i] = from[at];
  }
}
HEAD template <class Iterator> void CLASS::Load(Iterator from, T (&items)[Items]) { Load(from, items, INT_MAX); }
HEAD template <class Iterator, class Default> void CLASS::Load(Iterator from, T (&items)[Items], int valid, Default other) {
  std::fill_n(items, Items, other);
  Load(from, items, valid);
}
#undef HEAD
#undef CLASS

#define HEAD template <class T, int X, int Items, BlockStoreAlgorithm A, int Y, int Z, int Arch>
#define CLASS BlockStore<T, X, Items, A, Y, Z, Arch>
KERNLINT_DEFINE_COLLECTIVE(BlockStore)
HEAD template <class Iterator> void CLASS::Store(Iterator to, T (&items)[Items], int valid) {
  const kernlint::StorageUse use(A >= BLOCK_STORE_TRANSPOSE ? __storage : nullptr);
  for (int i = 0; i < Items; ++i) {
    if (const int at = kernlint::item_position(A == BLOCK_STORE_STRIPED, X * Y * Z, Items, i); at < valid)
      to[at] = items[i];
  }
}
HEAD template <class Iterator> void CLASS::Store(Iterator to, T (&items)[Items]) { Store(to, items, INT_MAX); }
#undef HEAD
#undef CLASS

} // namespace cub
// clang-format on
