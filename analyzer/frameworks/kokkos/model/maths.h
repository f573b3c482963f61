// Mathematical functions and constants, bit manipulation, numeric traits and 16-bit floats.
#pragma once

// clang-format off
namespace Kokkos {

#define KERNLINT_MATH(name) using std::name, ::name##f, ::name##l;
#define KERNLINT_MATHS(a, b, c, d) KERNLINT_MATH(a) KERNLINT_MATH(b) KERNLINT_MATH(c) KERNLINT_MATH(d)
KERNLINT_MATHS(fabs, fmod, remainder, remquo) KERNLINT_MATHS(fma, fmax, fmin, fdim)
KERNLINT_MATHS(exp, exp2, expm1, pow) KERNLINT_MATHS(log, log10, log2, log1p)
KERNLINT_MATHS(sqrt, cbrt, hypot, nan) KERNLINT_MATHS(sin, cos, tan, atan2)
KERNLINT_MATHS(asin, acos, atan, copysign) KERNLINT_MATHS(sinh, cosh, tanh, nextafter)
KERNLINT_MATHS(asinh, acosh, atanh, nexttoward) KERNLINT_MATHS(erf, erfc, tgamma, lgamma)
KERNLINT_MATHS(ceil, floor, trunc, nearbyint) KERNLINT_MATHS(round, lround, llround, modf)
KERNLINT_MATHS(rint, lrint, llrint, frexp) KERNLINT_MATHS(logb, ilogb, ldexp, scalbn)
using std::abs, std::isfinite, std::isinf, std::isnan, std::isnormal, std::signbit, std::fpclassify,
    std::min, std::max, std::clamp;
template <class T> std::conditional_t<std::is_integral_v<T>, double, T> rsqrt(T);
template <class T> std::conditional_t<std::is_integral_v<T>, double, T> rcp(T);
float rsqrtf(float);
long double rsqrtl(long double);
template <class T, class... Less> pair<const T&, const T&> minmax(const T&, const T&, Less...);
template <class T, class... Less> pair<T, T> minmax(std::initializer_list<T>, Less...);

template <class T> constexpr int popcount(T x) { return __builtin_popcountg(x); }
template <class T> constexpr int countl_zero(T x) { return __builtin_clzg(x, int(8 * sizeof(T))); }
template <class T> constexpr int countr_zero(T x) { return __builtin_ctzg(x, int(8 * sizeof(T))); }
template <class T> constexpr int countl_one(T x) { return countl_zero(T(~x)); }
template <class T> constexpr int countr_one(T x) { return countr_zero(T(~x)); }
template <class T> constexpr bool has_single_bit(T x) { return popcount(x) == 1; }
template <class T> constexpr T bit_width(T x) { return 8 * sizeof(T) - countl_zero(x); }
template <class T> constexpr T bit_floor(T x) { return x == 0 ? 0 : T(1) << (bit_width(x) - 1); }
template <class T> constexpr T bit_ceil(T x) { return x <= 1 ? 1 : T(1) << bit_width(T(x - 1)); }
template <class T> T rotl(T, int);
template <class T> T rotr(T, int);
template <class T> T byteswap(T);
template <class To, class From> To bit_cast(const From&);

namespace numbers {
#define KERNLINT_NUMBER(name, value)                                                               \
  template <class T> inline constexpr T name##_v = value;                                          \
  inline constexpr double name = value;
KERNLINT_NUMBER(pi, M_PI) KERNLINT_NUMBER(e, M_E) KERNLINT_NUMBER(sqrt2, M_SQRT2)
KERNLINT_NUMBER(ln2, M_LN2) KERNLINT_NUMBER(ln10, M_LN10) KERNLINT_NUMBER(inv_pi, M_1_PI)
KERNLINT_NUMBER(log2e, M_LOG2E) KERNLINT_NUMBER(log10e, M_LOG10E)
KERNLINT_NUMBER(inv_sqrtpi, M_2_SQRTPI / 2) KERNLINT_NUMBER(sqrt3, 1.7320508075688772)
KERNLINT_NUMBER(inv_sqrt3, 0.5773502691896258) KERNLINT_NUMBER(egamma, 0.5772156649015329)
KERNLINT_NUMBER(phi, 1.618033988749895)
} // namespace numbers

namespace Experimental {
#define KERNLINT_BUILTIN(Result, name) template <class T> Result name##_builtin(T);
KERNLINT_BUILTIN(int, popcount) KERNLINT_BUILTIN(int, countl_zero) KERNLINT_BUILTIN(int, countr_zero)
KERNLINT_BUILTIN(int, countl_one) KERNLINT_BUILTIN(int, countr_one) KERNLINT_BUILTIN(bool, has_single_bit)
KERNLINT_BUILTIN(T, bit_width) KERNLINT_BUILTIN(T, bit_floor) KERNLINT_BUILTIN(T, bit_ceil)
KERNLINT_BUILTIN(T, byteswap)
template <class T> T rotl_builtin(T, int);
template <class T> T rotr_builtin(T, int);
template <class To, class From> To bit_cast_builtin(const From&);

#define KERNLINT_BESSEL(kind)                                                                      \
  template <class Complex, class Real = double, class Int = int>                                   \
  Complex cyl_bessel_##kind(const Complex&, const Real& = 25, const Int& = 70);
KERNLINT_BESSEL(j0) KERNLINT_BESSEL(j1) KERNLINT_BESSEL(y0) KERNLINT_BESSEL(y1) KERNLINT_BESSEL(i0)
KERNLINT_BESSEL(i1) KERNLINT_BESSEL(k0) KERNLINT_BESSEL(k1) KERNLINT_BESSEL(h10) KERNLINT_BESSEL(h11)
KERNLINT_BESSEL(h20) KERNLINT_BESSEL(h21)
template <class T> T expint1(const T&);
template <class T> T erf(const T&);
template <class T> T erfcx(const T&);

#define KERNLINT_SMALL_FLOAT(name)                                                                 \
  struct name {                                                                                    \
    short bits = 0;                                                                                \
    constexpr name(float = 0) {}                                                                   \
    operator float() const;                                                                        \
    name &operator+=(float), &operator-=(float), &operator*=(float), &operator/=(float), &operator++(), \
        &operator--(), operator++(int), operator--(int);                                           \
  };
KERNLINT_SMALL_FLOAT(half_t) KERNLINT_SMALL_FLOAT(bhalf_t)
template <class T> half_t cast_to_half(T);
template <class T> bhalf_t cast_to_bhalf(T);
template <class T> T cast_from_half(half_t);
template <class T> T cast_from_bhalf(bhalf_t);

#define KERNLINT_LIMIT(Type, name, limit)                                                          \
  template <class T> struct name { static constexpr Type value = std::numeric_limits<T>::limit; }; \
  template <class T> inline constexpr auto name##_v = name<T>::value;
KERNLINT_LIMIT(T, finite_max, max()) KERNLINT_LIMIT(T, finite_min, lowest()) KERNLINT_LIMIT(T, norm_min, min())
KERNLINT_LIMIT(T, denorm_min, denorm_min()) KERNLINT_LIMIT(T, epsilon, epsilon())
KERNLINT_LIMIT(T, round_error, round_error()) KERNLINT_LIMIT(T, infinity, infinity())
KERNLINT_LIMIT(T, quiet_NaN, quiet_NaN()) KERNLINT_LIMIT(T, signaling_NaN, signaling_NaN())
KERNLINT_LIMIT(int, digits, digits) KERNLINT_LIMIT(int, digits10, digits10)
KERNLINT_LIMIT(int, max_digits10, max_digits10) KERNLINT_LIMIT(int, radix, radix)
KERNLINT_LIMIT(int, min_exponent, min_exponent) KERNLINT_LIMIT(int, min_exponent10, min_exponent10)
KERNLINT_LIMIT(int, max_exponent, max_exponent) KERNLINT_LIMIT(int, max_exponent10, max_exponent10)
} // namespace Experimental

} // namespace Kokkos
// clang-format on
