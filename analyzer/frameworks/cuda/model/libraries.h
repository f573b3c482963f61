// The commonest parts of cuBLAS and cuFFT. Programs also count on the types that their headers
// bring.
#pragma once

#include <cuda-model/half.h>
#include <cuda-model/numbers.h>

// clang-format off
enum cudaDataType_t { CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_8I, CUDA_C_32F, CUDA_C_64F,
                      CUDA_R_32I = 10, CUDA_R_16BF = 14, CUDA_R_8F_E4M3 = 28, CUDA_R_8F_E5M2 };
using cudaDataType = cudaDataType_t;

enum cublasStatus_t { CUBLAS_STATUS_SUCCESS };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasMath_t { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_TF32_TENSOR_OP_MATH = 3 };
enum cublasGemmAlgo_t { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 };
enum cublasComputeType_t { CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_32F_PEDANTIC,
                           CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_32F_FAST_16F = 74,
                           CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77 };
using cublasHandle_t = struct cublasContext*;
using cublasLtHandle_t = struct cublasLtContext*;
#define KERNLINT_BLAS(name) cublasStatus_t cublasS##name(...), cublasD##name(...);
KERNLINT_BLAS(axpy) KERNLINT_BLAS(copy) KERNLINT_BLAS(dot) KERNLINT_BLAS(nrm2) KERNLINT_BLAS(scal)
KERNLINT_BLAS(gemv) KERNLINT_BLAS(gemm) KERNLINT_BLAS(gemmBatched) KERNLINT_BLAS(gemmStridedBatched)
cublasStatus_t cublasCreate(...), cublasDestroy(...), cublasSetStream(...), cublasSetMathMode(...),
    cublasSetVector(...), cublasGetVector(...), cublasSetMatrix(...), cublasGetMatrix(...),
    cublasHgemm(...), cublasGemmEx(...), cublasGemmStridedBatchedEx(...), cublasLtCreate(...),
    cublasLtDestroy(...);

enum cufftResult { CUFFT_SUCCESS };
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
// clang-format on
