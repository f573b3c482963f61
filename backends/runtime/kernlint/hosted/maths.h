// CUDA's arithmetic. The fast functions are exact here, and arithmetic always rounds to the
// nearest.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>

namespace kernlint {

template <class To, class From>
To same_bits(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

/// A GPU clamps a number that an integer cannot hold, and makes NaN zero.
template <class Integer>
Integer saturated(double value) {
  using Limits = std::numeric_limits<Integer>;
  return std::isnan(value)                             ? 0
         : value <= static_cast<double>(Limits::min()) ? Limits::min()
         : value >= static_cast<double>(Limits::max()) ? Limits::max()
                                                       : static_cast<Integer>(value);
}

template <class T>
T reversed_bits(T bits) {
  T result = 0;
  for (unsigned i = 0; i < 8 * sizeof bits; ++i, bits >>= 1U)
    result = (result << 1U) | (bits & 1U);
  return result;
}

/// The sum of the products of the bytes.
template <class Byte, class T>
T dot_of_bytes(T left, T right, T total) {
  for (int shift = 0; shift < 32; shift += 8)
    total += static_cast<Byte>(left >> shift) * static_cast<Byte>(right >> shift);
  return total;
}

inline unsigned long long joined(unsigned low, unsigned high) {
  return (static_cast<unsigned long long>(high) << 32U) | low;
}

} // namespace kernlint

// clang-format off
#define KERNLINT_DEFINE_EXTREMES(Result, Left, Right, least, greatest)                             \
  inline Result min(Left left, Right right) { return least(Result(left), Result(right)); }         \
  inline Result max(Left left, Right right) { return greatest(Result(left), Result(right)); }
#define KERNLINT_WHOLE(...) KERNLINT_DEFINE_EXTREMES(__VA_ARGS__, std::min<decltype(left + right)>, std::max<decltype(left + right)>)
#define KERNLINT_DEFINE_INTEGER_EXTREMES(T, Unsigned)                                              \
  KERNLINT_WHOLE(T, T, T) KERNLINT_WHOLE(Unsigned, Unsigned, Unsigned)                             \
  KERNLINT_WHOLE(Unsigned, T, Unsigned) KERNLINT_WHOLE(Unsigned, Unsigned, T)
namespace kernlint {
using ULong = unsigned long;
using LongLong = long long;
using ULongLong = unsigned long long;
} // namespace kernlint
KERNLINT_DEFINE_INTEGER_EXTREMES(int, unsigned) KERNLINT_DEFINE_INTEGER_EXTREMES(long, kernlint::ULong)
KERNLINT_DEFINE_INTEGER_EXTREMES(kernlint::LongLong, kernlint::ULongLong)
#define KERNLINT_REAL(...) KERNLINT_DEFINE_EXTREMES(__VA_ARGS__, std::fmin, std::fmax)
KERNLINT_REAL(float, float, float) KERNLINT_REAL(double, double, double)
KERNLINT_REAL(double, float, double) KERNLINT_REAL(double, double, float)
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline unsigned __brev(unsigned x) { return kernlint::reversed_bits(x); }
inline unsigned long long __brevll(unsigned long long x) { return kernlint::reversed_bits(x); }
inline int __mul24(int a, int b) { return (a * 256 >> 8) * (b * 256 >> 8); }
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffffU) * (b & 0xffffffU); }
inline int __mulhi(int a, int b) { return static_cast<int>(static_cast<long long>(a) * b >> 32); }
inline unsigned __umulhi(unsigned a, unsigned b) { return static_cast<unsigned>(kernlint::joined(a, 0) * b >> 32U); }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned long long>(static_cast<__uint128_t>(a) * b >> 64U);
}
inline unsigned __sad(int a, int b, unsigned sum) { return sum + (a < b ? b - a : a - b); }
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + (a < b ? b - a : a - b); }
inline int __dp4a(int a, int b, int sum) { return kernlint::dot_of_bytes<signed char>(a, b, sum); }
inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum) { return kernlint::dot_of_bytes<unsigned char>(a, b, sum); }
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) { return kernlint::joined(low, high) << (shift % 32) >> 32U; }
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) { return kernlint::joined(low, high) >> (shift % 32); }
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned choice) {
  unsigned result = 0;
  for (unsigned byte = 0; byte < 4; ++byte)
    result |= (kernlint::joined(low, high) >> (8 * (choice >> (4 * byte) & 7U)) & 0xffU) << (8 * byte);
  return result;
}

#define KERNLINT_BITS(To, name, From) inline To name(From x) { return kernlint::same_bits<To>(x); }
KERNLINT_BITS(int, __float_as_int, float) KERNLINT_BITS(unsigned, __float_as_uint, float)
KERNLINT_BITS(float, __int_as_float, int) KERNLINT_BITS(float, __uint_as_float, unsigned)
KERNLINT_BITS(long long, __double_as_longlong, double) KERNLINT_BITS(double, __longlong_as_double, long long)
inline int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
inline int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
inline double __hiloint2double(int high, int low) { return kernlint::same_bits<double>(kernlint::joined(low, high)); }

#define KERNLINT_DEFINE_MATHS(T, f)                                                                \
  inline T rsqrt##f(T x) { return 1 / std::sqrt(x); }                                              \
  inline T rcbrt##f(T x) { return 1 / std::cbrt(x); }                                              \
  inline T normcdf##f(T x) { return std::erfc(-x * M_SQRT1_2) / 2; }                               \
  inline T rhypot##f(T x, T y) { return 1 / std::hypot(x, y); }                                    \
  inline T norm3d##f(T x, T y, T z) { return std::hypot(x, y, z); }                                \
  inline T rnorm3d##f(T x, T y, T z) { return 1 / std::hypot(x, y, z); }                           \
  inline T fdivide##f(T x, T y) { return x / y; }                                                  \
  inline void sincospi##f(T x, T* sine, T* cosine) { sincos##f(M_PI * x, sine, cosine); }
KERNLINT_DEFINE_MATHS(float, f) KERNLINT_DEFINE_MATHS(double, )
// The C library has these from glibc 2.41 on.
#if !__GLIBC_PREREQ(2, 41)
inline float sinpif(float x) { return std::sin(M_PI * x); }
inline float cospif(float x) { return std::cos(M_PI * x); }
inline double sinpi(double x) { return std::sin(M_PI * x); }
inline double cospi(double x) { return std::cos(M_PI * x); }
#endif
inline float rsqrt(float x) { return rsqrtf(x); }
inline float __frsqrt_rn(float x) { return rsqrtf(x); }
inline float __fdividef(float x, float y) { return x / y; }
inline float __saturatef(float x) { return std::fmin(std::fmax(x, 0.F), 1.F); }
inline void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
#define KERNLINT_FAST(name) inline float __##name(float x) noexcept { return name(x); }
KERNLINT_FAST(expf) KERNLINT_FAST(exp10f) KERNLINT_FAST(logf) KERNLINT_FAST(log2f) KERNLINT_FAST(log10f)
KERNLINT_FAST(sinf) KERNLINT_FAST(cosf) KERNLINT_FAST(tanf) KERNLINT_FAST(tanhf)
inline float __powf(float x, float y) noexcept { return powf(x, y); }
inline void __sincosf(float x, float* sine, float* cosine) noexcept { sincosf(x, sine, cosine); }

// In `value`, `rounded` is the function that rounds to a whole number in that mode.
#define KERNLINT_DEFINE_MODE(Result, name, function, value, ...)                                   \
  inline Result name(__VA_ARGS__) {                                                                \
    [[maybe_unused]] const auto rounded = [](double number) { return std::function(number); };     \
    return value;                                                                                  \
  }
#define KERNLINT_DEFINE_ROUNDED(Result, name, ...)                                                 \
  KERNLINT_DEFINE_MODE(Result, name##_rn, nearbyint, __VA_ARGS__) KERNLINT_DEFINE_MODE(Result, name##_rz, trunc, __VA_ARGS__) \
  KERNLINT_DEFINE_MODE(Result, name##_ru, ceil, __VA_ARGS__) KERNLINT_DEFINE_MODE(Result, name##_rd, floor, __VA_ARGS__)
#define KERNLINT_DEFINE_INTEGER(T, name, Integer, word)                                            \
  KERNLINT_DEFINE_ROUNDED(Integer, __##name##2##word, kernlint::saturated<Integer>(rounded(x)), T x) \
  KERNLINT_DEFINE_ROUNDED(T, __##word##2##name, T(x), Integer x)
#define KERNLINT_DEFINE_INTEGERS(T, name)                                                          \
  KERNLINT_DEFINE_INTEGER(T, name, int, int) KERNLINT_DEFINE_INTEGER(T, name, unsigned, uint)      \
  KERNLINT_DEFINE_INTEGER(T, name, long long, ll) KERNLINT_DEFINE_INTEGER(T, name, unsigned long long, ull)
#define KERNLINT_DEFINE_ARITHMETIC(T, p)                                                           \
  KERNLINT_DEFINE_ROUNDED(T, p##add, x + y, T x, T y) KERNLINT_DEFINE_ROUNDED(T, p##sub, x - y, T x, T y) \
  KERNLINT_DEFINE_ROUNDED(T, p##mul, x * y, T x, T y) KERNLINT_DEFINE_ROUNDED(T, p##div, x / y, T x, T y) \
  KERNLINT_DEFINE_ROUNDED(T, p##rcp, 1 / x, T x) KERNLINT_DEFINE_ROUNDED(T, p##sqrt, std::sqrt(x), T x) \
  KERNLINT_DEFINE_INTEGERS(T, T)
KERNLINT_DEFINE_ARITHMETIC(float, __f) KERNLINT_DEFINE_ARITHMETIC(double, __d)
KERNLINT_DEFINE_ROUNDED(float, __fmaf, std::fma(x, y, z), float x, float y, float z)
KERNLINT_DEFINE_ROUNDED(double, __fma, std::fma(x, y, z), double x, double y, double z)
KERNLINT_DEFINE_ROUNDED(float, __double2float, float(x), double x)
    // clang-format on
