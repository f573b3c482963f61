// Floats of 16 bits and fewer. Model-labelled: nvcc 12.9 compiles each for sm_90; not run on a GPU.

// --- 16 bits
#include <cuda_bf16.h>
#include <cuda_fp16.h>
__global__ void activate(half2* x, nv_bfloat16* y, volatile half* last) {
  static_assert(sizeof(half) == 2 && alignof(half2) == 4);
  half2 pair = __hfma2_relu(x[threadIdx.x], h2exp2(x[threadIdx.x]), {1.f, 2.f});
  if (__hbgt2(pair, __float2half2_rn(4)) || pair == __lowhigh2highlow(pair)) pair = -pair;
  const __half_raw raw = pair.x;
  half one = __hmax_nan(half(raw), CUDART_ONE_FP16);
  one++;
  last[threadIdx.x] = one;
  x[threadIdx.x] = __shfl_xor_sync(0xffffffff, pair, 1);
  y[threadIdx.x] = __hadd(__ll2bfloat16_rn(__hgt2_mask(pair, pair)), nv_bfloat16(one));
}
void run(half2* x, nv_bfloat16* y, half* last) { activate<<<1, 64>>>(x, y, last); }

// --- 8, 6 and 4 bits
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
__global__ void quantize(const float4* x, __nv_fp8x4_e4m3* y, __nv_fp4x2_storage_t* z, float* w) {
  static_assert(sizeof(__nv_fp8x4_e4m3) == 4 && sizeof(__nv_fp6x2_e3m2) == 2 && sizeof(__nv_fp4x4_e2m1) == 2);
  const float4 item = x[threadIdx.x];
  y[threadIdx.x] = __nv_fp8x4_e4m3(item);
  z[threadIdx.x] = __nv_cvt_float2_to_fp4x2({item.x, item.y}, __NV_E2M1, cudaRoundNearest);
  const nv_bfloat16 scale = __nv_cvt_e8m0_to_bf16raw(__nv_cvt_float_to_e8m0(item.z, __NV_SATFINITE, cudaRoundZero));
  const half low = __nv_cvt_fp8_to_halfraw(__nv_fp8_e5m2(item.w).__x, __NV_E5M2);
  w[threadIdx.x] = float(scale) * float(low) + float(__nv_fp6_e2m3(item.w));
}
void run(const float4* x, __nv_fp8x4_e4m3* y, __nv_fp4x2_storage_t* z, float* w) {
  quantize<<<1, 64>>>(x, y, z, w);
}
