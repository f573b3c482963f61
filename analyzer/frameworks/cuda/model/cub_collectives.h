// CUB's collectives, which all threads of a block or of a warp call together.
//
// Each class has the template parameters of the real one, in the same order. The last `int` of most
// is the architecture that CUB 2 took. `TempStorage` is one word, which is less than the real size,
// so that it never seems to exceed a limit on shared memory.
#pragma once

#include <cuda-model/cub.h>

// clang-format off
namespace cub {

enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm { BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE, BLOCK_LOAD_TRANSPOSE,
                          BLOCK_LOAD_WARP_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED };
enum BlockStoreAlgorithm { BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE, BLOCK_STORE_TRANSPOSE,
                           BLOCK_STORE_WARP_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED };
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };
enum WarpLoadAlgorithm { WARP_LOAD_DIRECT, WARP_LOAD_STRIPED, WARP_LOAD_VECTORIZE, WARP_LOAD_TRANSPOSE };
enum WarpStoreAlgorithm { WARP_STORE_DIRECT, WARP_STORE_STRIPED, WARP_STORE_VECTORIZE, WARP_STORE_TRANSPOSE };
enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM, WARP_EXCHANGE_SHUFFLE };

#ifndef KERNLINT_ON_HOST
#define KERNLINT_STORAGE
#endif
#define KERNLINT_COLLECTIVE(name)                                                                  \
  struct TempStorage { unsigned __word; };                                                         \
  KERNLINT_STORAGE                                                                                 \
  name();                                                                                          \
  explicit name(TempStorage&);

// `In` and `Out` are one item or an array of them. A scan may also give the total of all threads,
// and that of a block may instead take a function object that supplies a running prefix.
#define KERNLINT_SCANS(In, Out, ...)                                                               \
  template <__VA_ARGS__ class... Total> void InclusiveSum(In, Out, Total&...);                     \
  template <__VA_ARGS__ class... Total> void ExclusiveSum(In, Out, Total&...);                     \
  template <__VA_ARGS__ class Op, class... Total, class = __if_operator<Op, T>>                    \
  void InclusiveScan(In, Out, Op, Total&...);                                                      \
  template <__VA_ARGS__ class Op, class... Total, class = __if_operator<Op, T>>                    \
  void ExclusiveScan(In, Out, Op, Total&...);                                                      \
  template <__VA_ARGS__ class Op, class... Total, class = __if_operator<Op, T>>                    \
  void InclusiveScan(In, Out, T, Op, Total&...);                                                   \
  template <__VA_ARGS__ class Op, class... Total, class = __if_operator<Op, T>>                    \
  void ExclusiveScan(In, Out, T, Op, Total&...);
template <class Op, class T> using __if_operator = std::invoke_result_t<Op, T&, T&>;

// The optional arguments are the number of valid items, and for a load the value of the others.
#define KERNLINT_LOADS                                                                             \
  template <class Iterator> void Load(Iterator, T (&)[Items]);                                     \
  template <class Iterator> void Load(Iterator, T (&)[Items], int);                                \
  template <class Iterator, class Default> void Load(Iterator, T (&)[Items], int, Default);
#define KERNLINT_STORES                                                                            \
  template <class Iterator> void Store(Iterator, T (&)[Items]);                                    \
  template <class Iterator> void Store(Iterator, T (&)[Items], int);
#define KERNLINT_MERGE_SORT(name)                                                                  \
  template <class Less, class... Valid> void name(Key (&)[Items], Less, Valid...);                 \
  template <class Less, class... Valid> void name(Key (&)[Items], Value (&)[Items], Less, Valid...);
// The optional arrays are the output, the ranks and the flags of valid items.
#define KERNLINT_EXCHANGE(name) template <class... Arrays> void name(T (&)[Items], Arrays&...);

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1, int = 0>
struct BlockReduce {
  KERNLINT_COLLECTIVE(BlockReduce)
  T Sum(T), Sum(T, int);
  template <int Items> T Sum(T (&)[Items]);
  template <class Op> T Reduce(T, Op);
  template <class Op> T Reduce(T, Op, int);
  template <int Items, class Op> T Reduce(T (&)[Items], Op);
};

template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1, int = 0>
struct BlockScan {
  KERNLINT_COLLECTIVE(BlockScan)
  KERNLINT_SCANS(T, T&, )
  KERNLINT_SCANS(T (&)[Items], T (&)[Items], int Items, )
};

template <class T, int X, int Items, BlockLoadAlgorithm = BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1, int = 0>
struct BlockLoad {
  KERNLINT_COLLECTIVE(BlockLoad)
  KERNLINT_LOADS
};

template <class T, int X, int Items, BlockStoreAlgorithm = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1, int = 0>
struct BlockStore {
  KERNLINT_COLLECTIVE(BlockStore)
  KERNLINT_STORES
};

template <class T, int X, int Items, bool TimeSliced = false, int Y = 1, int Z = 1, int = 0>
struct BlockExchange {
  KERNLINT_COLLECTIVE(BlockExchange)
  KERNLINT_EXCHANGE(StripedToBlocked) KERNLINT_EXCHANGE(BlockedToStriped)
  KERNLINT_EXCHANGE(WarpStripedToBlocked) KERNLINT_EXCHANGE(BlockedToWarpStriped)
  KERNLINT_EXCHANGE(ScatterToBlocked) KERNLINT_EXCHANGE(ScatterToStriped)
  KERNLINT_EXCHANGE(ScatterToStripedGuarded) KERNLINT_EXCHANGE(ScatterToStripedFlagged)
};

template <class Key, int X, int Items, class Value = NullType, int RadixBits = 4, bool Memoize = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, cudaSharedMemConfig = cudaSharedMemBankSizeFourByte,
          int Y = 1, int Z = 1, int = 0>
struct BlockRadixSort {
  KERNLINT_COLLECTIVE(BlockRadixSort)
#define KERNLINT_RADIX_SORT(name)                                                                  \
  template <class... Bits> void name(Key (&)[Items], Bits...);                                     \
  template <class... Bits> void name(Key (&)[Items], Value (&)[Items], Bits...);
  KERNLINT_RADIX_SORT(Sort) KERNLINT_RADIX_SORT(SortDescending)
  KERNLINT_RADIX_SORT(SortBlockedToStriped) KERNLINT_RADIX_SORT(SortDescendingBlockedToStriped)
};

template <class Key> struct BFEDigitExtractor {
  explicit BFEDigitExtractor(unsigned = 0, unsigned = 0);
  unsigned Digit(typename Traits<Key>::UnsignedBits) const;
};
#define KERNLINT_RANKS                                                                             \
  enum { BINS_TRACKED_PER_THREAD = ((1 << RadixBits) + X * Y * Z - 1) / (X * Y * Z) };             \
  template <class Key, int Items, class Digits, class... Prefix>                                   \
  void RankKeys(Key (&)[Items], int (&)[Items], Digits, Prefix&...);
template <int X, int RadixBits, bool Descending, bool Memoize = true, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS,
          cudaSharedMemConfig = cudaSharedMemBankSizeFourByte, int Y = 1, int Z = 1, int = 0>
struct BlockRadixRank {
  KERNLINT_COLLECTIVE(BlockRadixRank)
  KERNLINT_RANKS
};
template <int X, int RadixBits, bool Descending, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int Y = 1, int Z = 1, int = 0>
struct BlockRadixRankMatch {
  KERNLINT_COLLECTIVE(BlockRadixRankMatch)
  KERNLINT_RANKS
};

template <class Key, int X, int Items, class Value = NullType, int Y = 1, int Z = 1>
struct BlockMergeSort {
  KERNLINT_COLLECTIVE(BlockMergeSort)
  KERNLINT_MERGE_SORT(Sort) KERNLINT_MERGE_SORT(StableSort)
};

template <class T, int X, int Y = 1, int Z = 1, int = 0> struct BlockDiscontinuity {
  KERNLINT_COLLECTIVE(BlockDiscontinuity)
  template <int Items, class Flag, class... Rest> void FlagHeads(Flag (&)[Items], T (&)[Items], Rest...);
  template <int Items, class Flag, class... Rest> void FlagTails(Flag (&)[Items], T (&)[Items], Rest...);
  template <int Items, class Flag, class... Rest> void FlagHeadsAndTails(Flag (&)[Items], Rest&&...);
};

template <class T, int X, int Y = 1, int Z = 1, int = 0> struct BlockAdjacentDifference {
  KERNLINT_COLLECTIVE(BlockAdjacentDifference)
#define KERNLINT_SUBTRACT(name)                                                                    \
  template <int Items, class Out, class Op, class... Rest> void name(T (&)[Items], Out (&)[Items], Op, Rest...);
  KERNLINT_SUBTRACT(SubtractLeft) KERNLINT_SUBTRACT(SubtractLeftPartialTile)
  KERNLINT_SUBTRACT(SubtractRight) KERNLINT_SUBTRACT(SubtractRightPartialTile)
};

template <class T, int X, int Items, int Bins, BlockHistogramAlgorithm = BLOCK_HISTO_SORT, int Y = 1, int Z = 1, int = 0>
struct BlockHistogram {
  KERNLINT_COLLECTIVE(BlockHistogram)
  template <class Counter> void InitHistogram(Counter*);
  template <class Counter> void Histogram(T (&)[Items], Counter*);
  template <class Counter> void Composite(T (&)[Items], Counter*);
};

template <class T, int X, int Y = 1, int Z = 1, int = 0> struct BlockShuffle {
  KERNLINT_COLLECTIVE(BlockShuffle)
  void Offset(T, T&, int = 1), Rotate(T, T&, unsigned = 1);
  template <int Items, class... Edge> void Up(T (&)[Items], T (&)[Items], Edge&...);
  template <int Items, class... Edge> void Down(T (&)[Items], T (&)[Items], Edge&...);
};

template <class T, int Lanes = 32, int = 0> struct WarpReduce {
  KERNLINT_COLLECTIVE(WarpReduce)
  T Sum(T), Sum(T, int), Min(T), Min(T, int), Max(T), Max(T, int);
  template <int Items> T Sum(const T (&)[Items]);
  template <class Op> T Reduce(T, Op);
  template <class Op> T Reduce(T, Op, int);
  template <int Items, class Op> T Reduce(const T (&)[Items], Op);
  template <class Flag> T HeadSegmentedSum(T, Flag);
  template <class Flag> T TailSegmentedSum(T, Flag);
  template <class Op, class Flag> T HeadSegmentedReduce(T, Flag, Op);
  template <class Op, class Flag> T TailSegmentedReduce(T, Flag, Op);
};

template <class T, int Lanes = 32, int = 0> struct WarpScan {
  KERNLINT_COLLECTIVE(WarpScan)
  KERNLINT_SCANS(T, T&, )
  template <class Op> void Scan(T, T&, T&, Op);
  template <class Op> void Scan(T, T&, T&, T, Op);
  T Broadcast(T, unsigned);
};

template <class T, int Items, WarpLoadAlgorithm = WARP_LOAD_DIRECT, int Lanes = 32, int = 0> struct WarpLoad {
  KERNLINT_COLLECTIVE(WarpLoad)
  KERNLINT_LOADS
};

template <class T, int Items, WarpStoreAlgorithm = WARP_STORE_DIRECT, int Lanes = 32, int = 0> struct WarpStore {
  KERNLINT_COLLECTIVE(WarpStore)
  KERNLINT_STORES
};

// The algorithm is fourth in CUB 3, and fifth in CUB 2.
template <class T, int Items, int Lanes = 32, int = 0, int = 0> struct WarpExchange {
  KERNLINT_COLLECTIVE(WarpExchange)
  KERNLINT_EXCHANGE(StripedToBlocked) KERNLINT_EXCHANGE(BlockedToStriped) KERNLINT_EXCHANGE(ScatterToStriped)
};

template <class Key, int Items, int Lanes = 32, class Value = NullType, int = 0> struct WarpMergeSort {
  KERNLINT_COLLECTIVE(WarpMergeSort)
  KERNLINT_MERGE_SORT(Sort) KERNLINT_MERGE_SORT(StableSort)
};

// Loads and stores that need no storage. The first argument is the thread's rank.
#define KERNLINT_DIRECT(name)                                                                      \
  template <int Threads = 0, class Iterator, class T, int Items, class... Valid>                   \
  void name(int, Iterator, T (&)[Items], Valid...);
KERNLINT_DIRECT(LoadDirectBlocked) KERNLINT_DIRECT(LoadDirectBlockedVectorized)
KERNLINT_DIRECT(LoadDirectStriped) KERNLINT_DIRECT(LoadDirectWarpStriped)
KERNLINT_DIRECT(StoreDirectBlocked) KERNLINT_DIRECT(StoreDirectBlockedVectorized)
KERNLINT_DIRECT(StoreDirectStriped) KERNLINT_DIRECT(StoreDirectWarpStriped)

} // namespace cub
// clang-format on
