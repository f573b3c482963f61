// The handles of the driver API, which kernels and their launchers name, and its commonest calls.
#pragma once

// clang-format off
enum CUresult { CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_OUT_OF_MEMORY };
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUtexObject = unsigned long long;
using CUsurfObject = unsigned long long;
using CUcontext = struct CUctx_st*;
using CUmodule = struct CUmod_st*;
using CUfunction = struct CUfunc_st*;
using CUarray = struct CUarray_st*;
using CUstream = cudaStream_t;
using CUevent = cudaEvent_t;
struct CUtensorMap { unsigned long long opaque[16]; };

CUresult cuInit(...), cuDeviceGet(...), cuDeviceGetCount(...), cuDeviceGetName(...), cuCtxCreate(...),
    cuCtxDestroy(...), cuCtxSynchronize(), cuCtxGetCurrent(...), cuCtxSetCurrent(...), cuModuleLoad(...),
    cuModuleLoadData(...), cuModuleGetFunction(...), cuModuleUnload(...), cuLaunchKernel(...),
    cuMemAlloc(...), cuMemFree(...), cuMemcpyHtoD(...), cuMemcpyDtoH(...), cuGetErrorString(...);
// clang-format on
