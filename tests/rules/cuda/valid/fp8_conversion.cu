// cuda_fp8.h has storage types and conversions.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU.

// --- valid
#include <cuda_fp8.h>
__global__ void q(const float* x, __nv_fp8_storage_t* y) { y[threadIdx.x] = __nv_cvt_float_to_fp8(x[threadIdx.x], __NV_SATFINITE, __NV_E4M3); }
