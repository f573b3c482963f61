// Floating-point types of 8, 6 and 4 bits, alone and packed in twos and fours.
#pragma once

#include <cuda-model/half.h>

// clang-format off
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__
#define __CUDA_FP6_TYPES_EXIST__
#define __CUDA_FP4_TYPES_EXIST__

enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };
enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 };
enum __nv_fp4_interpretation_t { __NV_E2M1 };
typedef unsigned char __nv_fp8_storage_t, __nv_fp6_storage_t, __nv_fp4_storage_t, __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp8x2_storage_t, __nv_fp6x2_storage_t, __nv_fp4x4_storage_t;
typedef unsigned __nv_fp8x4_storage_t, __nv_fp6x4_storage_t;

#define KERNLINT_MINIFLOAT(name, Storage)                                                          \
  struct name {                                                                                    \
    name() = default;                                                                              \
    template <class T> explicit name(T);                                                           \
    template <class T> explicit name(T, T);                                                        \
    template <class T> explicit operator T() const;                                                \
    Storage __x;                                                                                   \
  };
#define KERNLINT_MINIFLOATS(bits, format)                                                          \
  KERNLINT_MINIFLOAT(__nv_##bits##_##format, __nv_##bits##_storage_t)                              \
  KERNLINT_MINIFLOAT(__nv_##bits##x2_##format, __nv_##bits##x2_storage_t)                          \
  KERNLINT_MINIFLOAT(__nv_##bits##x4_##format, __nv_##bits##x4_storage_t)
KERNLINT_MINIFLOATS(fp8, e4m3) KERNLINT_MINIFLOATS(fp8, e5m2) KERNLINT_MINIFLOATS(fp8, e8m0)
KERNLINT_MINIFLOATS(fp6, e2m3) KERNLINT_MINIFLOATS(fp6, e3m2) KERNLINT_MINIFLOATS(fp4, e2m1)

// The last parameters say how to round and to saturate. They differ between the formats.
#define KERNLINT_NARROWINGS(bits, to, ...)                                                         \
  __nv_##bits##_storage_t __nv_cvt_float_to_##to(float, __VA_ARGS__),                              \
      __nv_cvt_double_to_##to(double, __VA_ARGS__),                                                \
      __nv_cvt_bfloat16raw_to_##to(__nv_bfloat16_raw, __VA_ARGS__);                                \
  __nv_##bits##x2_storage_t __nv_cvt_float2_to_##to##x2(float2, __VA_ARGS__),                      \
      __nv_cvt_double2_to_##to##x2(double2, __VA_ARGS__);
#define KERNLINT_MINIFLOAT_CONVERSIONS(bits, ...)                                                  \
  KERNLINT_NARROWINGS(bits, bits, __VA_ARGS__)                                                     \
  __nv_##bits##_storage_t __nv_cvt_halfraw_to_##bits(__half_raw, __VA_ARGS__);                     \
  __nv_##bits##x2_storage_t __nv_cvt_halfraw2_to_##bits##x2(__half2_raw, __VA_ARGS__),             \
      __nv_cvt_bfloat16raw2_to_##bits##x2(__nv_bfloat162_raw, __VA_ARGS__);                        \
  __half_raw __nv_cvt_##bits##_to_halfraw(__nv_##bits##_storage_t, __nv_##bits##_interpretation_t); \
  __half2_raw __nv_cvt_##bits##x2_to_halfraw2(__nv_##bits##x2_storage_t, __nv_##bits##_interpretation_t);
KERNLINT_MINIFLOAT_CONVERSIONS(fp8, __nv_saturation_t, __nv_fp8_interpretation_t)
KERNLINT_MINIFLOAT_CONVERSIONS(fp6, __nv_fp6_interpretation_t, cudaRoundMode)
KERNLINT_MINIFLOAT_CONVERSIONS(fp4, __nv_fp4_interpretation_t, cudaRoundMode)
KERNLINT_NARROWINGS(fp8, e8m0, __nv_saturation_t, cudaRoundMode)
__nv_fp8x2_storage_t __nv_cvt_bfloat162raw_to_e8m0x2(__nv_bfloat162_raw, __nv_saturation_t, cudaRoundMode);
__nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t);
__nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t);
// clang-format on
