// Floating-point types of 16 bits. `__half` and `__nv_bfloat16` have nearly the same functions, so
// one macro declares both: `H` is the type, `H2` its pair, and `name` its word in function names.
#pragma once

// clang-format off
#define __CUDA_FP16_H__
#define __CUDA_BF16_H__
#define __CUDA_FP16_TYPES_EXIST__
#define __CUDA_BF16_TYPES_EXIST__

#define KERNLINT_HALF_TYPES(H, H2)                                                                 \
  struct H##_raw { unsigned short x; };                                                            \
  struct __align__(4) H2##_raw { unsigned short x, y; };                                           \
  struct H {                                                                                       \
    H() = default;                                                                                 \
    constexpr H(H##_raw raw) : __x(raw.x) {}                                                       \
    H(float); H(double); H(int); H(unsigned); H(long); H(unsigned long);                           \
    H(long long); H(unsigned long long);                                                           \
    template <class = void> void operator=(const H##_raw&) volatile;                               \
    operator float() const;                                                                        \
    operator H##_raw() const volatile;                                                             \
    unsigned short __x;                                                                            \
  };                                                                                               \
  struct __align__(4) H2 {                                                                         \
    H x, y;                                                                                        \
    H2() = default;                                                                                \
    constexpr H2(const H& x, const H& y) : x(x), y(y) {}                                           \
    H2(const H2##_raw&);                                                                           \
    operator H2##_raw() const;                                                                     \
  };

// What a single value and a pair both have. `two` is empty or `2`.
#define KERNLINT_OPERATOR(H, op) H operator op(const H&, const H&); H& operator op##=(H&, const H&);
#define KERNLINT_HALF_ARITHMETIC(H, two)                                                           \
  KERNLINT_OPERATOR(H, +) KERNLINT_OPERATOR(H, -) KERNLINT_OPERATOR(H, *) KERNLINT_OPERATOR(H, /)  \
  H operator-(const H&), operator+(const H&), &operator++(H&), &operator--(H&),                    \
      operator++(H&, int), operator--(H&, int);                                                    \
  H __hadd##two(H, H), __hadd##two##_rn(H, H), __hadd##two##_sat(H, H), __hsub##two(H, H),         \
      __hsub##two##_rn(H, H), __hsub##two##_sat(H, H), __hmul##two(H, H), __hmul##two##_rn(H, H),  \
      __hmul##two##_sat(H, H), __h##two##div(H, H), __hfma##two(H, H, H),                          \
      __hfma##two##_sat(H, H, H), __hfma##two##_relu(H, H, H), __hneg##two(H), __habs##two(H),     \
      __hmax##two(H, H), __hmax##two##_nan(H, H), __hmin##two(H, H), __hmin##two##_nan(H, H);      \
  H h##two##exp(H), h##two##exp2(H), h##two##exp10(H), h##two##log(H), h##two##log2(H),            \
      h##two##log10(H), h##two##sqrt(H), h##two##rsqrt(H), h##two##rcp(H), h##two##sin(H),         \
      h##two##cos(H), h##two##tanh(H), h##two##tanh_approx(H), h##two##floor(H), h##two##ceil(H),  \
      h##two##rint(H), h##two##trunc(H);

// HIP lacks the comparisons that give a mask, so programs for it define their own.
#ifdef __HIP_PLATFORM_AMD__
#define KERNLINT_HALF_MASKS(H2, name)
#else
#define KERNLINT_HALF_MASKS(H2, name) unsigned __h##name##2_mask(H2, H2), __h##name##u2_mask(H2, H2);
#endif
// The forms that end in `u` are also true if an operand is NaN. Single values need no operator,
// since they convert to `float`.
#define KERNLINT_HALF_COMPARISON(H, H2, name, op)                                                  \
  bool __h##name(H, H), __h##name##u(H, H), __hb##name##2(H2, H2), __hb##name##u2(H2, H2),         \
      operator op(const H2&, const H2&);                                                           \
  H2 __h##name##2(H2, H2), __h##name##u2(H2, H2);                                                  \
  KERNLINT_HALF_MASKS(H2, name)
#define KERNLINT_HALF_COMPARISONS(H, H2)                                                           \
  KERNLINT_HALF_COMPARISON(H, H2, eq, ==) KERNLINT_HALF_COMPARISON(H, H2, ne, !=)                  \
  KERNLINT_HALF_COMPARISON(H, H2, lt, <) KERNLINT_HALF_COMPARISON(H, H2, le, <=)                   \
  KERNLINT_HALF_COMPARISON(H, H2, gt, >) KERNLINT_HALF_COMPARISON(H, H2, ge, >=)                   \
  bool __hisnan(H);                                                                                \
  H2 __hisnan2(H2);                                                                                \
  int __hisinf(H);

#define KERNLINT_HALF_INTEGER(H, name, T, word)                                                    \
  KERNLINT_ROUNDED(H, __##word##2##name, T) KERNLINT_ROUNDED(T, __##name##2##word, H)
#define KERNLINT_HALF_CONVERSIONS(H, H2, name)                                                     \
  KERNLINT_HALF_INTEGER(H, name, short, short) KERNLINT_HALF_INTEGER(H, name, int, int)            \
  KERNLINT_HALF_INTEGER(H, name, unsigned short, ushort)                                           \
  KERNLINT_HALF_INTEGER(H, name, unsigned, uint) KERNLINT_HALF_INTEGER(H, name, long long, ll)     \
  KERNLINT_HALF_INTEGER(H, name, unsigned long long, ull)                                          \
  KERNLINT_ROUNDED(H, __float2##name, float)                                                       \
  H __float2##name(float), __double2##name(double), __ushort_as_##name(unsigned short),            \
      __short_as_##name(short), __low2##name(H2), __high2##name(H2);                               \
  H2 __float2##name##2_rn(float), __floats2##name##2_rn(float, float), make_##name##2(H, H),       \
      __float22##name##2_rn(float2), __##name##2##name##2(H), __halves2##name##2(H, H),            \
      __low2##name##2(H2), __high2##name##2(H2), __lowhigh2highlow(H2), __lows2##name##2(H2, H2),  \
      __highs2##name##2(H2, H2);                                                                   \
  float __##name##2float(H), __low2float(H2), __high2float(H2);                                    \
  float2 __##name##22float2(H2);                                                                   \
  unsigned short __##name##_as_ushort(H);                                                          \
  short __##name##_as_short(H);                                                                    \
  signed char __##name##2char_rz(H);                                                               \
  unsigned char __##name##2uchar_rz(H);

#define KERNLINT_HALF(H, H2, name)                                                                 \
  KERNLINT_HALF_TYPES(H, H2) KERNLINT_HALF_ARITHMETIC(H, ) KERNLINT_HALF_ARITHMETIC(H2, 2)         \
  KERNLINT_HALF_COMPARISONS(H, H2) KERNLINT_HALF_CONVERSIONS(H, H2, name)                          \
  H2 __hcmadd(H2, H2, H2);
KERNLINT_HALF(__half, __half2, half)
KERNLINT_HALF(__nv_bfloat16, __nv_bfloat162, bfloat16)
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
// clang-format on

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
