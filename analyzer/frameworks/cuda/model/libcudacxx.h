// What all headers of libcu++ share: `cuda::std`, thread scopes, function objects and integer
// maths.
//
// `cuda::std` is the host's standard library, plus what libcu++ brings from later standards.
#pragma once

#if __cplusplus > 201703L
#include <bit>
#include <concepts>
#endif

#define CCCL_VERSION 3000000
#define CCCL_MAJOR_VERSION 3
#define CCCL_MINOR_VERSION 0
#define CCCL_PATCH_VERSION 0

// clang-format off
namespace cuda {

namespace std {
using namespace ::std;

#if __cplusplus <= 201703L
template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;
template <class T> using remove_cvref = ::std::remove_cv<::std::remove_reference_t<T>>;
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;
struct identity { template <class T> T&& operator()(T&&) const; };
constexpr bool is_constant_evaluated() { return __builtin_is_constant_evaluated(); }
template <class To, class From> constexpr To bit_cast(const From& from) { return __builtin_bit_cast(To, from); }
template <class T> constexpr int popcount(T x) { return __builtin_popcountg(x); }
template <class T> constexpr int countl_zero(T x) { return __builtin_clzg(x, int(8 * sizeof x)); }
template <class T> constexpr int countr_zero(T x) { return __builtin_ctzg(x, int(8 * sizeof x)); }
template <class T> constexpr int countl_one(T x) { return countl_zero(T(~x)); }
template <class T> constexpr int countr_one(T x) { return countr_zero(T(~x)); }
template <class T> constexpr int bit_width(T x) { return 8 * sizeof x - countl_zero(x); }
template <class T> constexpr bool has_single_bit(T x) { return popcount(x) == 1; }
template <class T> constexpr T bit_floor(T x) { return x == 0 ? 0 : T(1) << (bit_width(x) - 1); }
template <class T> constexpr T bit_ceil(T x) { return x <= 1 ? 1 : T(1) << bit_width(T(x - 1)); }
template <class T> T rotl(T, int);
template <class T> T rotr(T, int);
template <class T> T lerp(T, T, T);
template <class T> T midpoint(T, T);
template <class T> ptrdiff_t ssize(const T&);
#endif
template <class T> T byteswap(T);
template <class T> constexpr auto to_underlying(T x) { return ::std::underlying_type_t<T>(x); }
[[noreturn]] void unreachable();
} // namespace std

using ::std::memory_order, ::std::memory_order_relaxed, ::std::memory_order_consume,
    ::std::memory_order_acquire, ::std::memory_order_release, ::std::memory_order_acq_rel,
    ::std::memory_order_seq_cst;
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };

template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  explicit constexpr aligned_size_t(size_t value) : value(value) {}
  constexpr operator size_t() const { return value; }
};

struct stream_ref {
  stream_ref(cudaStream_t = nullptr);
  cudaStream_t get() const;
  void sync() const, wait() const;
  bool ready() const, is_done() const;
};

#define KERNLINT_EXTREME(name)                                                                     \
  template <class T = void> struct name { T operator()(const T&, const T&) const; };               \
  template <> struct name<void> {                                                                  \
    template <class A, class B> ::std::common_type_t<A, B> operator()(const A&, const B&) const;   \
  };
KERNLINT_EXTREME(maximum) KERNLINT_EXTREME(minimum)
template <class Result, class Function> ::std::decay_t<Function> proclaim_return_type(Function&&);
template <class Function> Function proclaim_copyable_arguments(Function);
template <class Function> struct proclaims_copyable_arguments : ::std::false_type {};

template <class A, class B> constexpr ::std::common_type_t<A, B> ceil_div(A a, B b) { return (a + b - 1) / b; }
template <class A, class B> constexpr ::std::common_type_t<A, B> round_up(A a, B b) { return (a + b - 1) / b * b; }
template <class A, class B> constexpr ::std::common_type_t<A, B> round_down(A a, B b) { return a / b * b; }
template <class T> constexpr bool is_power_of_two(T x) { return x > 0 && (x & (x - 1)) == 0; }
template <class T> constexpr int ilog2(T x) { return 63 - __builtin_clzll(x); }
template <class T> constexpr int ceil_ilog2(T x) { return ilog2(x) + !is_power_of_two(x); }
template <class T> constexpr T prev_power_of_two(T x) { return x == 0 ? 0 : T(1) << ilog2(x); }
template <class T> constexpr T next_power_of_two(T x) { return x <= 1 ? 1 : T(1) << ceil_ilog2(x); }
template <class T> int ilog10(T);
template <class T> T isqrt(T);
template <class T, class Exponent> T ipow(T, Exponent);
template <class T = unsigned> T bitmask(int, int);
template <class T> T bit_reverse(T);
template <class T> T bitfield_insert(T, T, int, int);
template <class T> T bitfield_extract(T, int, int);
template <class T> T* align_up(T*, size_t);
template <class T> T* align_down(T*, size_t);
bool is_aligned(const void*, size_t);

} // namespace cuda
// clang-format on
