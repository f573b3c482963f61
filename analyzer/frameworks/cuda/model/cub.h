// What all parts of CUB share: operators, small types, traits and helpers for one thread.
//
// Names that CUB 3 removed, such as `cub::Sum`, are kept, since much code still uses them.
#pragma once

#include <cuda-model/half.h>
#include <cuda-model/libcudacxx.h>

#define CUB_VERSION 300000
#define CUB_MAJOR_VERSION 3
#define CUB_MINOR_VERSION 0
#define CUB_SUBMINOR_VERSION 0
#define CUB_NS_QUALIFIER ::cub
#define CUB_NAMESPACE_BEGIN namespace cub {
#define CUB_NAMESPACE_END }
#define CUB_RUNTIME_FUNCTION __host__ __device__
#define CUB_PTX_ARCH 900
#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5
#define CUB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CUB_MAX(a, b) ((a) < (b) ? (b) : (a))
#define CUB_QUOTIENT_CEILING(a, b) (((a) + (b) - 1) / (b))
#define CUB_ROUND_UP_NEAREST(a, b) (CUB_QUOTIENT_CEILING(a, b) * (b))
#define CubDebug(call) ::cub::Debug(cudaError_t(call), __FILE__, __LINE__)
#define CubDebugExit(call)                                                                         \
  if (CubDebug(call)) {                                                                            \
    exit(1);                                                                                       \
  }

// clang-format off
namespace cub {

struct NullType {};
template <int N> struct Int2Type { enum { VALUE = N }; };
template <int N> struct Log2 { enum { VALUE = ::cuda::ceil_ilog2(N) }; };
template <int N> struct PowerOfTwo { enum { VALUE = (N & (N - 1)) == 0 }; };
template <class T> struct Uninitialized { T& Alias(); __align__(alignof(T)) char storage[sizeof(T)]; };
template <class T, class Iterator = T*> struct FutureValue { explicit FutureValue(Iterator); operator T(); };
enum class SortOrder { Ascending, Descending };

template <class K, class V> struct KeyValuePair {
  using Key = K;
  using Value = V;
  K key;
  V value;
  KeyValuePair() = default;
  KeyValuePair(const K& key, const V& value) : key(key), value(value) {}
  bool operator!=(const KeyValuePair&) const;
};
template <class T> struct DoubleBuffer {
  T* d_buffers[2];
  int selector;
  DoubleBuffer();
  DoubleBuffer(T*, T*);
  T *Current(), *Alternate();
};

template <size_t Bytes>
using __unsigned_of_size = std::conditional_t<Bytes % 8 == 0, unsigned long long,
    std::conditional_t<Bytes % 4 == 0, unsigned, std::conditional_t<Bytes % 2 == 0, unsigned short, unsigned char>>>;
template <class T> struct UnitWord {
  using ShuffleWord = __unsigned_of_size<alignof(T) < 4 ? alignof(T) : 4>;
  using VolatileWord = __unsigned_of_size<alignof(T)>;
  using DeviceWord = std::conditional_t<alignof(T) % 16 == 0, ulonglong2, VolatileWord>;
};
template <class T> struct FpLimits { static T Max(), Lowest(); };
enum Category { NOT_A_NUMBER, SIGNED_INTEGER, UNSIGNED_INTEGER, FLOATING_POINT };
template <Category, bool Primitive, class... Types> struct BaseTraits {};
template <class T> struct NumericTraits {
  using UnsignedBits = __unsigned_of_size<sizeof(T)>;
  static T Max(), Lowest();
  static UnsignedBits TwiddleIn(UnsignedBits), TwiddleOut(UnsignedBits);
};
template <class T> struct Traits : NumericTraits<std::remove_cv_t<T>> {};

#define KERNLINT_CUB_OPERATOR(name, ...)                                                           \
  struct name { template <class A, class B> __VA_ARGS__ operator()(const A&, const B&) const; };
KERNLINT_CUB_OPERATOR(Sum, std::common_type_t<A, B>) KERNLINT_CUB_OPERATOR(Difference, std::common_type_t<A, B>)
KERNLINT_CUB_OPERATOR(Min, std::common_type_t<A, B>) KERNLINT_CUB_OPERATOR(Max, std::common_type_t<A, B>)
KERNLINT_CUB_OPERATOR(Division, std::common_type_t<A, B>) KERNLINT_CUB_OPERATOR(ArgMin, A)
KERNLINT_CUB_OPERATOR(ArgMax, A) KERNLINT_CUB_OPERATOR(Equality, bool) KERNLINT_CUB_OPERATOR(Inequality, bool)
template <class To> struct CastOp { template <class T> To operator()(const T&) const; };
#define KERNLINT_CUB_ADAPTER(name, Result)                                                         \
  template <class Op> struct name {                                                                \
    name(Op = {});                                                                                 \
    template <class T> Result operator()(const T&, const T&) const;                                \
  };
KERNLINT_CUB_ADAPTER(InequalityWrapper, bool) KERNLINT_CUB_ADAPTER(SwizzleScanOp, T)
KERNLINT_CUB_ADAPTER(ReduceBySegmentOp, T) KERNLINT_CUB_ADAPTER(ReduceByKeyOp, T)

enum CacheLoadModifier { LOAD_DEFAULT, LOAD_CA, LOAD_CG, LOAD_CS, LOAD_CV, LOAD_LDG, LOAD_VOLATILE };
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };
template <CacheLoadModifier, class Iterator> typename std::iterator_traits<Iterator>::value_type ThreadLoad(Iterator);
template <CacheStoreModifier, class Iterator, class T> void ThreadStore(Iterator, T);
template <class T, int N, class Op, class... Prefix> T ThreadReduce(const T (&)[N], Op, Prefix...);
template <class Iterator, class Offset, class T> Offset LowerBound(Iterator, Offset, T);
template <class Iterator, class Offset, class T> Offset UpperBound(Iterator, Offset, T);
template <class A, class B> constexpr A DivideAndRoundUp(A a, B b) { return (a + b - 1) / b; }
template <class T> unsigned BFE(T, unsigned, unsigned);
unsigned LaneId(), WarpId(), LaneMaskLt(), LaneMaskLe(), LaneMaskGt(), LaneMaskGe();
int RowMajorTid(int, int, int);
void CTA_SYNC(), WARP_SYNC(unsigned);
template <int Lanes> unsigned WarpMask(unsigned);
// The last argument names the lanes.
template <int Lanes, class T> T ShuffleUp(T, int, int, unsigned);
template <int Lanes, class T> T ShuffleDown(T, int, int, unsigned);
template <int Lanes, class T> T ShuffleIndex(T, int, unsigned);

cudaError_t Debug(cudaError_t, const char*, int), PtxVersion(int&, int = 0), SmVersion(int&, int = 0),
    SyncStream(cudaStream_t);
int CurrentDevice(), DeviceCount();
struct CachingDeviceAllocator {
  static constexpr unsigned INVALID_BIN = -1;
  static constexpr size_t INVALID_SIZE = -1;
  CachingDeviceAllocator(bool = false, bool = false);
  CachingDeviceAllocator(unsigned, unsigned, unsigned = INVALID_BIN, size_t = INVALID_SIZE, bool = false, bool = false);
  cudaError_t DeviceAllocate(void**, size_t, cudaStream_t = nullptr),
      DeviceAllocate(int, void**, size_t, cudaStream_t = nullptr), DeviceFree(void*),
      DeviceFree(int, void*), SetMaxCachedBytes(size_t), FreeAllCached();
};

} // namespace cub
// clang-format on
