// cuBLAS and cuBLASLt. Programs also count on the types that their headers bring.
#pragma once

#include <cuda-model/half.h>
#include <cuda-model/numbers.h>

#define CUBLAS_VERSION 130000
#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 0
#define CUBLAS_VER_PATCH 0
#define CUBLAS_API_H_

// clang-format off
enum cublasStatus_t {
  CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7, CUBLAS_STATUS_ARCH_MISMATCH, CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13, CUBLAS_STATUS_INTERNAL_ERROR, CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR,
};
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasFillMode_t { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL };
enum cublasDiagType_t { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT };
enum cublasSideMode_t { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT };
enum cublasPointerMode_t { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE };
enum cublasAtomicsMode_t { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED };
enum cublasMath_t { CUBLAS_DEFAULT_MATH, CUBLAS_TENSOR_OP_MATH, CUBLAS_PEDANTIC_MATH, CUBLAS_TF32_TENSOR_OP_MATH,
                    CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16 };
enum cublasGemmAlgo_t { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DFALT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
                        CUBLAS_GEMM_DFALT_TENSOR_OP = 99 };
enum cublasComputeType_t { CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_32F_PEDANTIC,
                           CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_32I = 72, CUBLAS_COMPUTE_32F_FAST_16F = 74,
                           CUBLAS_COMPUTE_32F_FAST_16BF, CUBLAS_COMPUTE_32F_FAST_TF32 = 77 };
using cublasDataType_t = cudaDataType;
using cublasHandle_t = struct cublasContext*;

// A routine for the two real types, for the two complex types, or for all four.
#define KERNLINT_REAL_BLAS(name) cublasStatus_t cublasS##name(...), cublasD##name(...);
#define KERNLINT_COMPLEX_BLAS(name) cublasStatus_t cublasC##name(...), cublasZ##name(...);
#define KERNLINT_BLAS(name) KERNLINT_REAL_BLAS(name) KERNLINT_COMPLEX_BLAS(name)
KERNLINT_BLAS(axpy) KERNLINT_BLAS(copy) KERNLINT_BLAS(scal) KERNLINT_BLAS(swap) KERNLINT_BLAS(rot)
KERNLINT_BLAS(gemv) KERNLINT_BLAS(gemvBatched) KERNLINT_BLAS(gemvStridedBatched) KERNLINT_BLAS(symv)
KERNLINT_BLAS(trmv) KERNLINT_BLAS(trsv) KERNLINT_BLAS(gemm) KERNLINT_BLAS(gemmBatched)
KERNLINT_BLAS(gemmStridedBatched) KERNLINT_BLAS(geam) KERNLINT_BLAS(dgmm) KERNLINT_BLAS(symm)
KERNLINT_BLAS(syrk) KERNLINT_BLAS(trmm) KERNLINT_BLAS(trsm) KERNLINT_BLAS(trsmBatched)
KERNLINT_BLAS(getrfBatched) KERNLINT_BLAS(getriBatched) KERNLINT_BLAS(getrsBatched)
KERNLINT_BLAS(geqrfBatched) KERNLINT_BLAS(gelsBatched)
KERNLINT_REAL_BLAS(dot) KERNLINT_REAL_BLAS(nrm2) KERNLINT_REAL_BLAS(asum) KERNLINT_REAL_BLAS(ger)
KERNLINT_COMPLEX_BLAS(dotc) KERNLINT_COMPLEX_BLAS(dotu) KERNLINT_COMPLEX_BLAS(gerc)
KERNLINT_COMPLEX_BLAS(geru) KERNLINT_COMPLEX_BLAS(hemv) KERNLINT_COMPLEX_BLAS(hemm)
KERNLINT_COMPLEX_BLAS(herk)
cublasStatus_t cublasCreate_v2(...), cublasDestroy_v2(...), cublasSetStream_v2(...),
    cublasSgemm_v2(...), cublasDgemm_v2(...);
cublasStatus_t cublasCreate(...), cublasDestroy(...), cublasGetVersion(...), cublasGetProperty(...),
    cublasSetStream(...), cublasGetStream(...), cublasSetMathMode(...), cublasGetMathMode(...),
    cublasSetPointerMode(...), cublasGetPointerMode(...), cublasSetAtomicsMode(...),
    cublasSetWorkspace(...), cublasLoggerConfigure(...), cublasSetVector(...), cublasGetVector(...),
    cublasSetMatrix(...), cublasGetMatrix(...), cublasSetVectorAsync(...),
    cublasGetVectorAsync(...), cublasSetMatrixAsync(...), cublasGetMatrixAsync(...),
    cublasIsamax(...), cublasIdamax(...), cublasIsamin(...), cublasIdamin(...), cublasScnrm2(...),
    cublasDznrm2(...), cublasHgemm(...), cublasHgemmBatched(...), cublasHgemmStridedBatched(...),
    cublasSgemmEx(...), cublasGemmEx(...), cublasGemmBatchedEx(...),
    cublasGemmStridedBatchedEx(...), cublasAxpyEx(...), cublasDotEx(...), cublasNrm2Ex(...),
    cublasScalEx(...);
const char *cublasGetStatusName(cublasStatus_t), *cublasGetStatusString(cublasStatus_t);

using cublasLtHandle_t = struct cublasLtContext*;
#define KERNLINT_DESCRIPTOR(name)                                                                  \
  struct cublasLt##name##Opaque_t { uint64_t data[8]; };                                           \
  using cublasLt##name##_t = cublasLt##name##Opaque_t*;                                            \
  cublasStatus_t cublasLt##name##Create(...), cublasLt##name##Init(...), cublasLt##name##Destroy(...), \
      cublasLt##name##SetAttribute(...), cublasLt##name##GetAttribute(...);
KERNLINT_DESCRIPTOR(MatmulDesc) KERNLINT_DESCRIPTOR(MatmulPreference)
KERNLINT_DESCRIPTOR(MatrixLayout) KERNLINT_DESCRIPTOR(MatrixTransformDesc)
struct cublasLtMatmulAlgo_t { uint64_t data[8]; };
struct cublasLtMatmulHeuristicResult_t { cublasLtMatmulAlgo_t algo; size_t workspaceSize; cublasStatus_t state;
                                         float wavesCount; };
// The values of these do not matter to a check, and are not the real ones.
enum cublasLtEpilogue_t {
  CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_RELU, CUBLASLT_EPILOGUE_RELU_AUX,
  CUBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_RELU_BIAS, CUBLASLT_EPILOGUE_RELU_AUX_BIAS,
  CUBLASLT_EPILOGUE_DRELU, CUBLASLT_EPILOGUE_DRELU_BGRAD, CUBLASLT_EPILOGUE_GELU,
  CUBLASLT_EPILOGUE_GELU_AUX, CUBLASLT_EPILOGUE_GELU_BIAS, CUBLASLT_EPILOGUE_GELU_AUX_BIAS,
  CUBLASLT_EPILOGUE_DGELU, CUBLASLT_EPILOGUE_DGELU_BGRAD, CUBLASLT_EPILOGUE_BGRADA,
  CUBLASLT_EPILOGUE_BGRADB,
};
enum cublasLtMatmulDescAttributes_t {
  CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, CUBLASLT_MATMUL_DESC_SCALE_TYPE,
  CUBLASLT_MATMUL_DESC_POINTER_MODE, CUBLASLT_MATMUL_DESC_TRANSA, CUBLASLT_MATMUL_DESC_TRANSB,
  CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_MATMUL_DESC_BIAS_POINTER,
  CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER,
  CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, CUBLASLT_MATMUL_DESC_A_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, CUBLASLT_MATMUL_DESC_C_SCALE_POINTER,
  CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, CUBLASLT_MATMUL_DESC_AMAX_D_POINTER,
  CUBLASLT_MATMUL_DESC_FAST_ACCUM,
};
enum cublasLtMatrixLayoutAttribute_t {
  CUBLASLT_MATRIX_LAYOUT_TYPE, CUBLASLT_MATRIX_LAYOUT_ORDER, CUBLASLT_MATRIX_LAYOUT_ROWS,
  CUBLASLT_MATRIX_LAYOUT_COLS, CUBLASLT_MATRIX_LAYOUT_LD, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT,
  CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
};
enum cublasLtMatmulPreferenceAttributes_t {
  CUBLASLT_MATMUL_PREF_SEARCH_MODE, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
};
enum cublasLtOrder_t {
  CUBLASLT_ORDER_COL, CUBLASLT_ORDER_ROW, CUBLASLT_ORDER_COL32, CUBLASLT_ORDER_COL4_4R2_8C,
  CUBLASLT_ORDER_COL32_2R_4R4,
};
enum cublasLtPointerMode_t {
  CUBLASLT_POINTER_MODE_HOST, CUBLASLT_POINTER_MODE_DEVICE, CUBLASLT_POINTER_MODE_DEVICE_VECTOR,
  CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO,
  CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST,
};
cublasStatus_t cublasLtCreate(...), cublasLtDestroy(...), cublasLtMatmul(...),
    cublasLtMatmulAlgoGetHeuristic(...), cublasLtMatrixTransform(...);
// clang-format on
