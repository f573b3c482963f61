// Floats of 16 bits. Each operation is done in `float`, and rounded.
#pragma once

#include_next <cuda-model/half.h>
#include <kernlint/narrow_floats.h>

// clang-format off
#define KERNLINT_FROM(H, format, T) inline H::H(T value) : __x(kernlint::format.encode(static_cast<double>(value))) {}
#define KERNLINT_DEFINE_TYPES(H, H2, format)                                                       \
  KERNLINT_FROM(H, format, float) KERNLINT_FROM(H, format, double) KERNLINT_FROM(H, format, int)   \
  KERNLINT_FROM(H, format, unsigned) KERNLINT_FROM(H, format, long) KERNLINT_FROM(H, format, unsigned long) \
  KERNLINT_FROM(H, format, long long) KERNLINT_FROM(H, format, unsigned long long)                 \
  inline H::operator float() const { return kernlint::format.decode(__x); }                        \
  inline H::operator H##_raw() const volatile { return {__x}; }                                    \
  inline H2::H2(const H2##_raw& raw) : x(H##_raw{raw.x}), y(H##_raw{raw.y}) {}                     \
  inline H2::operator H2##_raw() const { return {x.__x, y.__x}; }

// `one` is the function for a single value and `two` that for a pair. `value` is in terms of the
// floats `a`, `b` and `c`.
#define KERNLINT_UNARY(H, H2, one, two, value)                                                     \
  inline H one(H p) { const float a = p; return H(value); }                                        \
  inline H2 two(H2 p) { return {one(p.x), one(p.y)}; }
#define KERNLINT_BINARY(H, H2, one, two, value)                                                    \
  inline H one(H p, H q) { const float a = p, b = q; return H(value); }                            \
  inline H2 two(H2 p, H2 q) { return {one(p.x, q.x), one(p.y, q.y)}; }
#define KERNLINT_DEFINE_OPERATOR(H, op, function)                                                  \
  inline H operator op(const H& p, const H& q) { return function(p, q); }                          \
  inline H& operator op##=(H& p, const H& q) { return p = function(p, q); }
#define KERNLINT_DEFINE_BINARY(H, H2, op, one, two)                                                \
  KERNLINT_BINARY(H, H2, one, two, a op b) KERNLINT_DEFINE_OPERATOR(H, op, one) KERNLINT_DEFINE_OPERATOR(H2, op, two)
#define KERNLINT_NAMED(H, H2, name) KERNLINT_UNARY(H, H2, h##name, h2##name, name##f(a))
#define KERNLINT_DEFINE_COMPARISON(H, H2, name, op)                                                \
  inline bool __h##name(H p, H q) { return float(p) op float(q); }                                 \
  inline H2 __h##name##2(H2 p, H2 q) { return {H(int{__h##name(p.x, q.x)}), H(int{__h##name(p.y, q.y)})}; } \
  inline bool __hb##name##2(H2 p, H2 q) { return __h##name(p.x, q.x) && __h##name(p.y, q.y); }

#define KERNLINT_DEFINE_HALF(H, H2, name, format)                                                  \
  KERNLINT_DEFINE_TYPES(H, H2, format)                                                             \
  KERNLINT_DEFINE_BINARY(H, H2, +, __hadd, __hadd2) KERNLINT_DEFINE_BINARY(H, H2, -, __hsub, __hsub2) \
  KERNLINT_DEFINE_BINARY(H, H2, *, __hmul, __hmul2) KERNLINT_DEFINE_BINARY(H, H2, /, __hdiv, __h2div) \
  KERNLINT_BINARY(H, H2, __hadd_rn, __hadd2_rn, a + b) KERNLINT_BINARY(H, H2, __hmul_rn, __hmul2_rn, a * b) \
  KERNLINT_BINARY(H, H2, __hmax, __hmax2, fmaxf(a, b)) KERNLINT_BINARY(H, H2, __hmin, __hmin2, fminf(a, b)) \
  KERNLINT_UNARY(H, H2, __hneg, __hneg2, -a) KERNLINT_UNARY(H, H2, __habs, __habs2, fabsf(a))      \
  KERNLINT_UNARY(H, H2, hrcp, h2rcp, 1 / a) KERNLINT_NAMED(H, H2, exp) KERNLINT_NAMED(H, H2, exp2) \
  KERNLINT_NAMED(H, H2, log) KERNLINT_NAMED(H, H2, log2) KERNLINT_NAMED(H, H2, sqrt)               \
  KERNLINT_NAMED(H, H2, rsqrt) KERNLINT_NAMED(H, H2, sin) KERNLINT_NAMED(H, H2, cos)               \
  KERNLINT_NAMED(H, H2, tanh) KERNLINT_NAMED(H, H2, floor) KERNLINT_NAMED(H, H2, ceil)             \
  KERNLINT_NAMED(H, H2, rint) KERNLINT_NAMED(H, H2, trunc)                                         \
  inline H operator-(const H& p) { return __hneg(p); }                                             \
  inline H2 operator-(const H2& p) { return __hneg2(p); }                                          \
  inline H __hfma(H p, H q, H r) { return H(std::fma(float(p), float(q), float(r))); }             \
  inline H2 __hfma2(H2 p, H2 q, H2 r) { return {__hfma(p.x, q.x, r.x), __hfma(p.y, q.y, r.y)}; }   \
  KERNLINT_DEFINE_COMPARISON(H, H2, eq, ==) KERNLINT_DEFINE_COMPARISON(H, H2, ne, !=)              \
  KERNLINT_DEFINE_COMPARISON(H, H2, lt, <) KERNLINT_DEFINE_COMPARISON(H, H2, le, <=)               \
  KERNLINT_DEFINE_COMPARISON(H, H2, gt, >) KERNLINT_DEFINE_COMPARISON(H, H2, ge, >=)               \
  inline bool __hisnan(H p) { return std::isnan(float(p)); }                                       \
  inline int __hisinf(H p) { return std::isinf(float(p)) ? (float(p) < 0 ? -1 : 1) : 0; }          \
  KERNLINT_DEFINE_INTEGERS(H, name) KERNLINT_DEFINE_INTEGER(H, name, short, short)                 \
  KERNLINT_DEFINE_INTEGER(H, name, unsigned short, ushort)                                         \
  KERNLINT_DEFINE_ROUNDED(H, __float2##name, H(x), float x)                                        \
  inline H __float2##name(float x) { return H(x); }                                                \
  inline H __double2##name(double x) { return H(x); }                                              \
  inline float __##name##2float(H p) { return p; }                                                 \
  KERNLINT_BITS(H, __ushort_as_##name, unsigned short) KERNLINT_BITS(H, __short_as_##name, short)  \
  KERNLINT_BITS(unsigned short, __##name##_as_ushort, H) KERNLINT_BITS(short, __##name##_as_short, H) \
  inline H __low2##name(H2 p) { return p.x; }                                                      \
  inline H __high2##name(H2 p) { return p.y; }                                                     \
  inline float __low2float(H2 p) { return p.x; }                                                   \
  inline float __high2float(H2 p) { return p.y; }                                                  \
  inline float2 __##name##22float2(H2 p) { return {p.x, p.y}; }                                    \
  inline H2 make_##name##2(H x, H y) { return {x, y}; }                                            \
  inline H2 __halves2##name##2(H x, H y) { return {x, y}; }                                        \
  inline H2 __##name##2##name##2(H x) { return {x, x}; }                                           \
  inline H2 __float2##name##2_rn(float x) { return {H(x), H(x)}; }                                 \
  inline H2 __floats2##name##2_rn(float x, float y) { return {H(x), H(y)}; }                       \
  inline H2 __float22##name##2_rn(float2 p) { return {H(p.x), H(p.y)}; }                           \
  inline H2 __low2##name##2(H2 p) { return {p.x, p.x}; }                                           \
  inline H2 __high2##name##2(H2 p) { return {p.y, p.y}; }                                          \
  inline H2 __lowhigh2highlow(H2 p) { return {p.y, p.x}; }                                         \
  inline H2 __lows2##name##2(H2 p, H2 q) { return {p.x, q.x}; }                                    \
  inline H2 __highs2##name##2(H2 p, H2 q) { return {p.y, q.y}; }
KERNLINT_DEFINE_HALF(__half, __half2, half, float16)
KERNLINT_DEFINE_HALF(__nv_bfloat16, __nv_bfloat162, bfloat16, bfloat16)
// clang-format on
