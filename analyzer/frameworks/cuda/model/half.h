// Floating-point types of 16 and 8 bits.
#pragma once

// clang-format off
#define __CUDA_FP16_H__
#define __CUDA_BF16_H__
#define KERNLINT_OPERATOR(H, op) H operator op(const H&, const H&); H& operator op##=(H&, const H&);
#define KERNLINT_OPERATORS(H)                                                                      \
  KERNLINT_OPERATOR(H, +) KERNLINT_OPERATOR(H, -) KERNLINT_OPERATOR(H, *) KERNLINT_OPERATOR(H, /)  \
  H operator-(const H&);                                                                           \
  H __hadd(H, H), __hsub(H, H), __hmul(H, H), __hdiv(H, H), __hfma(H, H, H), __hneg(H), __habs(H), \
      __hmax(H, H), __hmin(H, H), __hadd_rn(H, H), __hmul_rn(H, H);
#define KERNLINT_HALF(H, H2, name, names)                                                          \
  struct H##_raw { unsigned short x; };                                                            \
  struct H {                                                                                       \
    H() = default;                                                                                 \
    H(H##_raw); H(float); H(double); H(int); H(unsigned); H(long); H(unsigned long);               \
    H(long long); H(unsigned long long);                                                           \
    operator float() const;                                                                        \
    unsigned short __x;                                                                            \
  };                                                                                               \
  struct H2 { H x, y; H2() = default; H2(const H&, const H&); };                                   \
  KERNLINT_OPERATORS(H) KERNLINT_OPERATORS(H2)                                                     \
  H __float2##name(float), __double2##name(double), __ushort_as_##name(unsigned short),            \
      __short_as_##name(short), __low2##name(H2), __high2##name(H2), hexp(H), hlog(H), hsqrt(H),   \
      hrsqrt(H), hrcp(H), hsin(H), hcos(H), hfloor(H), hceil(H), hrint(H), htanh(H);               \
  KERNLINT_ROUNDED(H, __float2##name, float) KERNLINT_ROUNDED(H, __int2##name, int)                \
  KERNLINT_ROUNDED(H, __uint2##name, unsigned) KERNLINT_ROUNDED(int, __##name##2int, H)            \
  H2 __float2##name##2_rn(float), __floats2##name##2_rn(float, float), make_##name##2(H, H),       \
      __float22##name##2_rn(float2), __##name##2##name##2(H), __halves2##name##2(H, H),            \
      __low2##name##2(H2), __high2##name##2(H2), __lowhigh2highlow(H2), __lows2##name##2(H2, H2),  \
      __highs2##name##2(H2, H2), __hadd2(H2, H2), __hsub2(H2, H2), __hmul2(H2, H2),                \
      __h2div(H2, H2), __hfma2(H2, H2, H2), __hneg2(H2), __habs2(H2), __hmax2(H2, H2),             \
      __hmin2(H2, H2), __heq2(H2, H2), __hgt2(H2, H2), __hlt2(H2, H2), h2exp(H2), h2log(H2),       \
      h2sqrt(H2), h2rsqrt(H2), h2rcp(H2);                                                          \
  float __##name##2float(H), __low2float(H2), __high2float(H2);                                    \
  float2 __##name##22float2(H2);                                                                   \
  unsigned short __##name##_as_ushort(H);                                                          \
  short __##name##_as_short(H);                                                                    \
  bool __heq(H, H), __hne(H, H), __hlt(H, H), __hle(H, H), __hgt(H, H), __hge(H, H), __hisnan(H);  \
  int __hisinf(H);                                                                                 \
  using names = H;                                                                                 \
  using names##2 = H2;
KERNLINT_HALF(__half, __half2, half, half)
KERNLINT_HALF(__nv_bfloat16, __nv_bfloat162, bfloat16, nv_bfloat16)
using __nv_half = __half;

#define KERNLINT_FP8(name)                                                                         \
  struct name {                                                                                    \
    name() = default;                                                                              \
    template <class T> explicit name(T);                                                           \
    template <class T> explicit operator T() const;                                                \
    unsigned char __x;                                                                             \
  };
KERNLINT_FP8(__nv_fp8_e4m3) KERNLINT_FP8(__nv_fp8_e5m2)
    // clang-format on
