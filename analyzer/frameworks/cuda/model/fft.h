// The commonest parts of cuFFT. Programs also count on the types that its headers bring.
#pragma once

#include <cuda-model/half.h>
#include <cuda-model/numbers.h>

// clang-format off
#define _CUFFT_H_
enum cufftResult {
  CUFFT_SUCCESS, CUFFT_INVALID_PLAN, CUFFT_ALLOC_FAILED, CUFFT_INVALID_TYPE, CUFFT_INVALID_VALUE,
  CUFFT_INTERNAL_ERROR, CUFFT_EXEC_FAILED, CUFFT_SETUP_FAILED, CUFFT_INVALID_SIZE,
  CUFFT_UNALIGNED_DATA, CUFFT_INVALID_DEVICE = 11, CUFFT_NO_WORKSPACE = 13, CUFFT_NOT_IMPLEMENTED,
  CUFFT_NOT_SUPPORTED = 16,
  CUFFT_MISSING_DEPENDENCY, CUFFT_NVRTC_FAILURE, CUFFT_NVJITLINK_FAILURE, CUFFT_NVSHMEM_FAILURE,
};
enum cufftType { CUFFT_C2C = 0x29, CUFFT_R2C, CUFFT_C2R = 0x2c, CUFFT_Z2Z = 0x69, CUFFT_D2Z, CUFFT_Z2D = 0x6c };
enum { CUFFT_FORWARD = -1, CUFFT_INVERSE = 1 };
using cufftHandle = int;
using cufftReal = float;
using cufftDoubleReal = double;
using cufftComplex = float2;
using cufftDoubleComplex = double2;
cufftResult cufftCreate(...), cufftDestroy(...), cufftSetStream(...), cufftPlan1d(...), cufftPlan2d(...),
    cufftPlan3d(...), cufftPlanMany(...), cufftExecC2C(...), cufftExecR2C(...), cufftExecC2R(...),
    cufftExecZ2Z(...), cufftExecD2Z(...), cufftExecZ2D(...);
cufftResult cufftMakePlan1d(...), cufftMakePlan2d(...), cufftMakePlan3d(...),
    cufftMakePlanMany(...), cufftSetAutoAllocation(...), cufftSetWorkArea(...), cufftGetSize(...);

// Transforms over several devices, and callbacks.
struct cudaXtDesc { int version, nGPUs, GPUs[64]; void* data[64]; size_t size[64]; };
struct cudaLibXtDesc { int version; cudaXtDesc* descriptor; int subFormat; };
enum cufftXtSubFormat {
  CUFFT_XT_FORMAT_INPUT, CUFFT_XT_FORMAT_OUTPUT, CUFFT_XT_FORMAT_INPLACE,
  CUFFT_XT_FORMAT_INPLACE_SHUFFLED,
};
enum cufftXtCopyType {
  CUFFT_COPY_HOST_TO_DEVICE, CUFFT_COPY_DEVICE_TO_HOST, CUFFT_COPY_DEVICE_TO_DEVICE,
};
enum cufftXtCallbackType {
  CUFFT_CB_LD_COMPLEX, CUFFT_CB_LD_COMPLEX_DOUBLE, CUFFT_CB_LD_REAL, CUFFT_CB_LD_REAL_DOUBLE,
  CUFFT_CB_ST_COMPLEX, CUFFT_CB_ST_COMPLEX_DOUBLE, CUFFT_CB_ST_REAL, CUFFT_CB_ST_REAL_DOUBLE,
};
using cufftCallbackLoadC = cufftComplex (*)(void*, size_t, void*, void*);
using cufftCallbackStoreC = void (*)(void*, size_t, cufftComplex, void*, void*);
cufftResult cufftXtSetGPUs(...), cufftXtMalloc(...), cufftXtFree(...), cufftXtMemcpy(...),
    cufftXtMakePlanMany(...), cufftXtExec(...), cufftXtExecDescriptorC2C(...),
    cufftXtSetCallback(...);
// clang-format on
