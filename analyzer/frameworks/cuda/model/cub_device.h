// CUB's algorithms over a whole device, which the host calls, and the iterators that they take.
#pragma once

// The real headers bring in the collectives and Thrust's iterators too, and programs count on it.
#include <cuda-model/cub_collectives.h>
#include <cuda-model/thrust.h>

// clang-format off
namespace cub {

// Each takes scratch memory and its size. With a null pointer, it only sets the size.
#define KERNLINT_DEVICE(name)                                                                      \
  template <class... Arguments> static cudaError_t name(void*, size_t&, Arguments...);
#define KERNLINT_REDUCTIONS                                                                        \
  KERNLINT_DEVICE(Reduce) KERNLINT_DEVICE(Sum) KERNLINT_DEVICE(Min) KERNLINT_DEVICE(Max)           \
  KERNLINT_DEVICE(ArgMin) KERNLINT_DEVICE(ArgMax)
#define KERNLINT_SORTS(name, suffix)                                                               \
  KERNLINT_DEVICE(name##Keys) KERNLINT_DEVICE(name##Keys##suffix)                                  \
  KERNLINT_DEVICE(name##Pairs) KERNLINT_DEVICE(name##Pairs##suffix)

struct DeviceReduce { KERNLINT_REDUCTIONS KERNLINT_DEVICE(ReduceByKey) KERNLINT_DEVICE(TransformReduce) };
struct DeviceSegmentedReduce { KERNLINT_REDUCTIONS };
struct DeviceScan {
  KERNLINT_DEVICE(InclusiveSum) KERNLINT_DEVICE(InclusiveScan) KERNLINT_DEVICE(InclusiveScanInit)
  KERNLINT_DEVICE(ExclusiveSum) KERNLINT_DEVICE(ExclusiveScan)
  KERNLINT_DEVICE(InclusiveSumByKey) KERNLINT_DEVICE(InclusiveScanByKey)
  KERNLINT_DEVICE(ExclusiveSumByKey) KERNLINT_DEVICE(ExclusiveScanByKey)
};
struct DeviceRadixSort { KERNLINT_SORTS(Sort, Descending) };
struct DeviceSegmentedRadixSort { KERNLINT_SORTS(Sort, Descending) };
struct DeviceSegmentedSort { KERNLINT_SORTS(Sort, Descending) KERNLINT_SORTS(StableSort, Descending) };
struct DeviceMergeSort {
  KERNLINT_SORTS(Sort, Copy) KERNLINT_DEVICE(StableSortKeys) KERNLINT_DEVICE(StableSortKeysCopy)
  KERNLINT_DEVICE(StableSortPairs)
};
struct DeviceMerge { KERNLINT_DEVICE(MergeKeys) KERNLINT_DEVICE(MergePairs) };
struct DeviceSelect {
  KERNLINT_DEVICE(Flagged) KERNLINT_DEVICE(If) KERNLINT_DEVICE(FlaggedIf) KERNLINT_DEVICE(Unique)
  KERNLINT_DEVICE(UniqueByKey)
};
struct DevicePartition { KERNLINT_DEVICE(Flagged) KERNLINT_DEVICE(If) };
struct DeviceRunLengthEncode { KERNLINT_DEVICE(Encode) KERNLINT_DEVICE(NonTrivialRuns) };
struct DeviceAdjacentDifference {
  KERNLINT_DEVICE(SubtractLeft) KERNLINT_DEVICE(SubtractLeftCopy) KERNLINT_DEVICE(SubtractRight)
  KERNLINT_DEVICE(SubtractRightCopy)
};
struct DeviceMemcpy { KERNLINT_DEVICE(Batched) };
struct DeviceCopy { KERNLINT_DEVICE(Batched) };
struct DeviceHistogram {
  KERNLINT_DEVICE(HistogramEven) KERNLINT_DEVICE(HistogramRange)
  template <int Channels, int Active, class... Arguments> static cudaError_t MultiHistogramEven(void*, size_t&, Arguments...);
  template <int Channels, int Active, class... Arguments> static cudaError_t MultiHistogramRange(void*, size_t&, Arguments...);
};

// The layer below, which programs call to choose the type of offsets.
#define KERNLINT_DISPATCH(name, First) template <First, class...> struct name { KERNLINT_DEVICE(Dispatch) };
KERNLINT_DISPATCH(DispatchRadixSort, auto) KERNLINT_DISPATCH(DispatchSegmentedRadixSort, auto)
KERNLINT_DISPATCH(DispatchScan, class) KERNLINT_DISPATCH(DispatchReduce, class)

// For these the scratch memory is optional.
#define KERNLINT_LOOP(name) template <class... Arguments> static cudaError_t name(Arguments&&...);
struct DeviceFor {
  KERNLINT_LOOP(Bulk) KERNLINT_LOOP(ForEach) KERNLINT_LOOP(ForEachN) KERNLINT_LOOP(ForEachCopy)
  KERNLINT_LOOP(ForEachCopyN) KERNLINT_LOOP(ForEachInExtents)
};
struct DeviceTransform { KERNLINT_LOOP(Transform) KERNLINT_LOOP(TransformStableArgumentAddresses) };

template <class T, class Offset = ptrdiff_t> KERNLINT_ITERATOR(CountingInputIterator, T, T, T, Offset);
template <class T, class Offset = ptrdiff_t> KERNLINT_ITERATOR(ConstantInputIterator, T, T, T, Offset);
template <class T, class Op, class Iterator, class Offset = ptrdiff_t>
KERNLINT_ITERATOR(TransformInputIterator, T, T, T, Op, Iterator, Offset);
template <CacheLoadModifier Modifier, class T, class Offset = ptrdiff_t>
KERNLINT_ITERATOR(CacheModifiedInputIterator, T, T, Modifier, T, Offset);
template <CacheStoreModifier Modifier, class T, class Offset = ptrdiff_t>
KERNLINT_ITERATOR(CacheModifiedOutputIterator, T, T&, Modifier, T, Offset);
template <class Offset = ptrdiff_t> KERNLINT_ITERATOR(DiscardOutputIterator, void, kernlint_model::Sink, Offset);
template <class Iterator, class Offset = ptrdiff_t, class T = kernlint_model::ValueOf<Iterator>,
          class Pair = KeyValuePair<Offset, T>>
KERNLINT_ITERATOR(ArgIndexInputIterator, Pair, Pair, Iterator, Offset, T, Pair);

} // namespace cub
// clang-format on
