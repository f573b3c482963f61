// HIP, which is read after the CUDA prelude. Its types are aliases of CUDA's and its constants have
// CUDA's values, so that one set of rules serves both. Its functions have their own names, and take
// their arguments in CUDA's order.
#pragma once

#if !defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define __HIP_PLATFORM_AMD__
#endif
#define HIP_VERSION_MAJOR 7
#define HIP_VERSION_MINOR 0
#define HIP_VERSION_PATCH 0
#define HIP_VERSION 70000000

#include <cuda-model/minifloat.h>

#ifdef __HIP_PLATFORM_AMD__
#undef __CUDA_ARCH__
#undef __CUDACC__
#undef __NVCC__
#define __HIP_DEVICE_COMPILE__ 1
#define __AMDGCN_WAVEFRONT_SIZE KERNLINT_WAVEFRONT
#define __AMDGCN_WAVEFRONT_SIZE__ KERNLINT_WAVEFRONT
#define warpSize KERNLINT_WAVEFRONT
#endif
#define __HIP__ 1
#define __HIPCC__ 1

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(name) name
#define HIP_DYNAMIC_SHARED(T, name) extern __shared__ T name[];
#define hipLaunchKernelGGL(kernel, grid, block, shared, stream, ...)                               \
  kernel<<<(grid), (block), (shared), (stream)>>>(__VA_ARGS__)
#define hipStreamLegacy cudaStreamLegacy
#define hipStreamPerThread cudaStreamPerThread

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

// clang-format off
#define KERNLINT_TYPE(name) using hip##name = cuda##name;
KERNLINT_TYPE(Error_t) KERNLINT_TYPE(Stream_t) KERNLINT_TYPE(Event_t) KERNLINT_TYPE(Graph_t)
KERNLINT_TYPE(GraphExec_t) KERNLINT_TYPE(GraphNode_t) KERNLINT_TYPE(GraphNodeType)
KERNLINT_TYPE(GraphExecUpdateResult) KERNLINT_TYPE(KernelNodeParams) KERNLINT_TYPE(MemPool_t)
KERNLINT_TYPE(MemPoolProps) KERNLINT_TYPE(MemLocation) KERNLINT_TYPE(MemAccessDesc)
KERNLINT_TYPE(Array_t) KERNLINT_TYPE(HostFn_t) KERNLINT_TYPE(StreamCallback_t)
KERNLINT_TYPE(MemcpyKind) KERNLINT_TYPE(MemoryType) KERNLINT_TYPE(MemoryAdvise)
KERNLINT_TYPE(Extent) KERNLINT_TYPE(Pos) KERNLINT_TYPE(PitchedPtr) KERNLINT_TYPE(Memcpy3DParms)
KERNLINT_TYPE(FuncAttribute) KERNLINT_TYPE(FuncAttributes) KERNLINT_TYPE(SharedMemConfig)
KERNLINT_TYPE(StreamCaptureMode) KERNLINT_TYPE(StreamCaptureStatus) KERNLINT_TYPE(IpcMemHandle_t)
KERNLINT_TYPE(IpcEventHandle_t) KERNLINT_TYPE(TextureObject_t) KERNLINT_TYPE(SurfaceObject_t)
KERNLINT_TYPE(ResourceDesc) KERNLINT_TYPE(TextureDesc) KERNLINT_TYPE(ChannelFormatDesc)
KERNLINT_TYPE(LaunchConfig_t) KERNLINT_TYPE(LaunchAttribute) KERNLINT_TYPE(DataType)
using hipDeviceAttribute_t = cudaDeviceAttr;
using hipPointerAttribute_t = cudaPointerAttributes;
using hipFuncCache_t = cudaFuncCache;
using hipLimit_t = cudaLimit;
using hipDevice_t = int;
using hipDeviceptr_t = void*;
using hipModule_t = struct ihipModule_t*;
using hipFunction_t = struct ihipModuleSymbol_t*;
struct hipDeviceProp_t : cudaDeviceProp {
  char gcnArchName[256];
  size_t maxSharedMemoryPerMultiProcessor;
  int clockInstructionRate, isLargeBar, asicRevision;
};

#define KERNLINT_CONSTANT(name) constexpr auto hip##name = cuda##name;
KERNLINT_CONSTANT(Success) KERNLINT_CONSTANT(ErrorInvalidValue)
KERNLINT_CONSTANT(ErrorMemoryAllocation) KERNLINT_CONSTANT(ErrorInitializationError)
KERNLINT_CONSTANT(ErrorInvalidConfiguration) KERNLINT_CONSTANT(ErrorInvalidSymbol)
KERNLINT_CONSTANT(ErrorInvalidDevicePointer) KERNLINT_CONSTANT(ErrorInvalidMemcpyDirection)
KERNLINT_CONSTANT(ErrorInsufficientDriver) KERNLINT_CONSTANT(ErrorInvalidDeviceFunction)
KERNLINT_CONSTANT(ErrorNoDevice) KERNLINT_CONSTANT(ErrorInvalidDevice)
KERNLINT_CONSTANT(ErrorInvalidResourceHandle) KERNLINT_CONSTANT(ErrorNotReady)
KERNLINT_CONSTANT(ErrorIllegalAddress) KERNLINT_CONSTANT(ErrorLaunchOutOfResources)
KERNLINT_CONSTANT(ErrorLaunchFailure) KERNLINT_CONSTANT(ErrorPeerAccessAlreadyEnabled)
KERNLINT_CONSTANT(ErrorPeerAccessNotEnabled) KERNLINT_CONSTANT(ErrorAssert)
KERNLINT_CONSTANT(ErrorNotSupported) KERNLINT_CONSTANT(ErrorGraphExecUpdateFailure)
KERNLINT_CONSTANT(ErrorUnknown) KERNLINT_CONSTANT(MemcpyHostToHost)
KERNLINT_CONSTANT(MemcpyHostToDevice) KERNLINT_CONSTANT(MemcpyDeviceToHost)
KERNLINT_CONSTANT(MemcpyDeviceToDevice) KERNLINT_CONSTANT(MemcpyDefault)
KERNLINT_CONSTANT(MemoryTypeUnregistered) KERNLINT_CONSTANT(MemoryTypeHost)
KERNLINT_CONSTANT(MemoryTypeDevice) KERNLINT_CONSTANT(MemoryTypeManaged)
KERNLINT_CONSTANT(MemAttachGlobal) KERNLINT_CONSTANT(MemAttachHost) KERNLINT_CONSTANT(CpuDeviceId)
KERNLINT_CONSTANT(HostAllocDefault) KERNLINT_CONSTANT(HostAllocPortable)
KERNLINT_CONSTANT(HostAllocMapped) KERNLINT_CONSTANT(HostAllocWriteCombined)
KERNLINT_CONSTANT(HostRegisterDefault) KERNLINT_CONSTANT(HostRegisterPortable)
KERNLINT_CONSTANT(HostRegisterMapped) KERNLINT_CONSTANT(HostRegisterReadOnly)
KERNLINT_CONSTANT(MemAdviseSetReadMostly) KERNLINT_CONSTANT(MemAdviseSetPreferredLocation)
KERNLINT_CONSTANT(MemAdviseSetAccessedBy) KERNLINT_CONSTANT(MemAllocationTypePinned)
KERNLINT_CONSTANT(MemLocationTypeDevice) KERNLINT_CONSTANT(MemPoolAttrReleaseThreshold)
KERNLINT_CONSTANT(IpcMemLazyEnablePeerAccess) KERNLINT_CONSTANT(StreamDefault)
KERNLINT_CONSTANT(StreamNonBlocking) KERNLINT_CONSTANT(StreamCaptureModeGlobal)
KERNLINT_CONSTANT(StreamCaptureModeThreadLocal) KERNLINT_CONSTANT(StreamCaptureModeRelaxed)
KERNLINT_CONSTANT(StreamCaptureStatusNone) KERNLINT_CONSTANT(StreamCaptureStatusActive)
KERNLINT_CONSTANT(EventDefault) KERNLINT_CONSTANT(EventBlockingSync)
KERNLINT_CONSTANT(EventDisableTiming) KERNLINT_CONSTANT(EventInterprocess)
KERNLINT_CONSTANT(DeviceScheduleAuto) KERNLINT_CONSTANT(DeviceScheduleSpin)
KERNLINT_CONSTANT(DeviceScheduleYield) KERNLINT_CONSTANT(DeviceScheduleBlockingSync)
KERNLINT_CONSTANT(DeviceMapHost) KERNLINT_CONSTANT(LimitStackSize)
KERNLINT_CONSTANT(LimitMallocHeapSize) KERNLINT_CONSTANT(FuncCachePreferNone)
KERNLINT_CONSTANT(FuncCachePreferShared) KERNLINT_CONSTANT(FuncCachePreferL1)
KERNLINT_CONSTANT(FuncAttributeMaxDynamicSharedMemorySize)
KERNLINT_CONSTANT(FuncAttributePreferredSharedMemoryCarveout) KERNLINT_CONSTANT(GraphNodeTypeKernel)
KERNLINT_CONSTANT(GraphExecUpdateSuccess) KERNLINT_CONSTANT(ResourceTypeArray)
KERNLINT_CONSTANT(ResourceTypeLinear) KERNLINT_CONSTANT(ResourceTypePitch2D)
KERNLINT_CONSTANT(AddressModeWrap) KERNLINT_CONSTANT(AddressModeClamp)
KERNLINT_CONSTANT(AddressModeBorder) KERNLINT_CONSTANT(FilterModePoint)
KERNLINT_CONSTANT(FilterModeLinear) KERNLINT_CONSTANT(ReadModeElementType)
KERNLINT_CONSTANT(ReadModeNormalizedFloat) KERNLINT_CONSTANT(ChannelFormatKindSigned)
KERNLINT_CONSTANT(ChannelFormatKindUnsigned) KERNLINT_CONSTANT(ChannelFormatKindFloat)
#define KERNLINT_ATTRIBUTE(name) constexpr auto hipDeviceAttribute##name = cudaDevAttr##name;
KERNLINT_ATTRIBUTE(MaxThreadsPerBlock) KERNLINT_ATTRIBUTE(MaxBlockDimX)
KERNLINT_ATTRIBUTE(MaxBlockDimY) KERNLINT_ATTRIBUTE(MaxBlockDimZ) KERNLINT_ATTRIBUTE(MaxGridDimX)
KERNLINT_ATTRIBUTE(MaxGridDimY) KERNLINT_ATTRIBUTE(MaxGridDimZ)
KERNLINT_ATTRIBUTE(MaxSharedMemoryPerBlock) KERNLINT_ATTRIBUTE(MaxSharedMemoryPerMultiprocessor)
KERNLINT_ATTRIBUTE(MaxRegistersPerBlock) KERNLINT_ATTRIBUTE(MaxThreadsPerMultiProcessor)
KERNLINT_ATTRIBUTE(WarpSize) KERNLINT_ATTRIBUTE(ClockRate) KERNLINT_ATTRIBUTE(MemoryClockRate)
KERNLINT_ATTRIBUTE(L2CacheSize) KERNLINT_ATTRIBUTE(Integrated) KERNLINT_ATTRIBUTE(ManagedMemory)
KERNLINT_ATTRIBUTE(ConcurrentManagedAccess) KERNLINT_ATTRIBUTE(CooperativeLaunch)
KERNLINT_ATTRIBUTE(MemoryPoolsSupported) KERNLINT_ATTRIBUTE(ComputeCapabilityMajor)
KERNLINT_ATTRIBUTE(ComputeCapabilityMinor)
// These are named differently from CUDA's.
constexpr auto hipDeviceAttributeMultiprocessorCount = cudaDevAttrMultiProcessorCount,
               hipDeviceAttributeSharedMemPerBlockOptin = cudaDevAttrMaxSharedMemoryPerBlockOptin;
constexpr auto hipErrorOutOfMemory = cudaErrorMemoryAllocation, hipErrorNotInitialized = cudaErrorInitializationError,
               hipErrorDeinitialized = cudaErrorCudartUnloading, hipErrorInvalidHandle = cudaErrorInvalidResourceHandle;
constexpr auto hipMemAdviseSetCoarseGrain = cudaMemoryAdvise(cudaMemAdviseUnsetAccessedBy + 1);
constexpr auto HIP_R_32F = CUDA_R_32F, HIP_R_64F = CUDA_R_64F, HIP_R_16F = CUDA_R_16F, HIP_R_16BF = CUDA_R_16BF,
               HIP_R_8I = CUDA_R_8I, HIP_R_32I = CUDA_R_32I;
enum : unsigned {
  hipHostMallocDefault, hipHostMallocPortable, hipHostMallocMapped, hipHostMallocWriteCombined = 4,
  hipHostMallocCoherent = 0x40000000, hipHostMallocNonCoherent = 0x80000000,
  hipDeviceMallocDefault = 0, hipDeviceMallocFinegrained, hipDeviceMallocUncached = 3,
};

const char *hipGetErrorString(hipError_t), *hipGetErrorName(hipError_t);
hipExtent make_hipExtent(size_t, size_t, size_t);
hipPos make_hipPos(size_t, size_t, size_t);
hipPitchedPtr make_hipPitchedPtr(void*, size_t, size_t, size_t);
template <class T> hipChannelFormatDesc hipCreateChannelDesc();
hipChannelFormatDesc hipCreateChannelDesc(int, int, int, int, cudaChannelFormatKind);

template <class T> hipError_t hipMalloc(T**, size_t);
template <class T> hipError_t hipMallocAsync(T**, size_t, hipStream_t);
template <class T> hipError_t hipMallocAsync(T**, size_t, hipMemPool_t, hipStream_t);
template <class T> hipError_t hipMallocFromPoolAsync(T**, size_t, hipMemPool_t, hipStream_t);
template <class T> hipError_t hipMallocManaged(T**, size_t, unsigned = hipMemAttachGlobal);
template <class T> hipError_t hipMallocHost(T**, size_t, unsigned = 0);
template <class T> hipError_t hipHostAlloc(T**, size_t, unsigned);
template <class T> hipError_t hipMallocPitch(T**, size_t*, size_t, size_t);
hipError_t hipFree(void*), hipFreeHost(void*), hipFreeAsync(void*, hipStream_t),
    hipHostRegister(void*, size_t, unsigned), hipHostUnregister(void*),
    hipMemcpy(void*, const void*, size_t, hipMemcpyKind),
    hipMemcpyAsync(void*, const void*, size_t, hipMemcpyKind, hipStream_t = nullptr),
    hipMemcpy2D(void*, size_t, const void*, size_t, size_t, size_t, hipMemcpyKind),
    hipMemcpy2DAsync(void*, size_t, const void*, size_t, size_t, size_t, hipMemcpyKind,
                    hipStream_t = nullptr),
    hipMemcpyPeer(void*, int, const void*, int, size_t),
    hipMemcpyPeerAsync(void*, int, const void*, int, size_t, hipStream_t = nullptr),
    hipMemset(void*, int, size_t), hipMemsetAsync(void*, int, size_t, hipStream_t = nullptr),
    hipMemset2D(void*, size_t, int, size_t, size_t),
    hipMemset2DAsync(void*, size_t, int, size_t, size_t, hipStream_t = nullptr),
    hipStreamDestroy(hipStream_t), hipEventDestroy(hipEvent_t);
template <class T> hipError_t hipMemcpyToSymbol(const T&, const void*, size_t, size_t = 0,
                                                hipMemcpyKind = hipMemcpyHostToDevice);
template <class T> hipError_t hipMemcpyToSymbolAsync(const T&, const void*, size_t, size_t = 0,
                                                     hipMemcpyKind = hipMemcpyHostToDevice,
                                                     hipStream_t = nullptr);
template <class T> hipError_t hipMemcpyFromSymbol(void*, const T&, size_t, size_t = 0,
                                                  hipMemcpyKind = hipMemcpyDeviceToHost);
template <class T> hipError_t hipMemcpyFromSymbolAsync(void*, const T&, size_t, size_t = 0,
                                                       hipMemcpyKind = hipMemcpyDeviceToHost,
                                                       hipStream_t = nullptr);
template <class T> hipError_t hipLaunchKernel(T*, dim3, dim3, void**, size_t = 0, hipStream_t = nullptr);
template <class T> hipError_t hipLaunchCooperativeKernel(T*, dim3, dim3, void**, size_t = 0,
                                                         hipStream_t = nullptr);
template <class... Parameters, class... Arguments>
hipError_t hipLaunchKernelEx(const hipLaunchConfig_t*, void (*)(Parameters...), Arguments...);
template <class... Arguments>
hipError_t hipLaunchKernelEx(const hipLaunchConfig_t*, const void*, Arguments...);
hipError_t hipLaunchKernelExC(const hipLaunchConfig_t*, const void*, void**);
template <class T> hipError_t hipHostMalloc(T**, size_t, unsigned = hipHostMallocDefault);
template <class T> hipError_t hipExtMallocWithFlags(T**, size_t, unsigned);
hipError_t hipHostFree(void*), hipMemcpyWithStream(void*, const void*, size_t, hipMemcpyKind, hipStream_t),
    hipMemcpyHtoD(void*, const void*, size_t), hipMemcpyDtoH(void*, const void*, size_t),
    hipMemcpyDtoD(void*, const void*, size_t);

hipError_t hipDeviceSynchronize(), hipDeviceReset(), hipGetLastError(), hipPeekAtLastError(),
    hipProfilerStart(), hipProfilerStop();
hipError_t hipInit(...), hipSetDevice(...), hipGetDevice(...), hipGetDeviceCount(...),
    hipGetDeviceProperties(...), hipSetDeviceFlags(...), hipDeviceGet(...), hipDeviceGetName(...),
    hipDeviceGetAttribute(...), hipDeviceGetPCIBusId(...), hipDeviceSetLimit(...),
    hipDeviceGetLimit(...), hipDeviceSetCacheConfig(...), hipDeviceCanAccessPeer(...),
    hipDeviceEnablePeerAccess(...), hipDeviceDisablePeerAccess(...),
    hipDeviceGetStreamPriorityRange(...), hipDeviceGetDefaultMemPool(...), hipDriverGetVersion(...),
    hipRuntimeGetVersion(...), hipStreamCreate(...), hipStreamCreateWithFlags(...),
    hipStreamCreateWithPriority(...), hipStreamSynchronize(...), hipStreamQuery(...),
    hipStreamWaitEvent(...), hipStreamAddCallback(...), hipStreamBeginCapture(...),
    hipStreamEndCapture(...), hipStreamIsCapturing(...), hipThreadExchangeStreamCaptureMode(...),
    hipEventCreate(...), hipEventCreateWithFlags(...), hipEventRecord(...), hipEventQuery(...),
    hipEventSynchronize(...), hipEventElapsedTime(...), hipMemGetInfo(...), hipMemAdvise(...),
    hipMemPrefetchAsync(...), hipPointerGetAttributes(...), hipHostGetDevicePointer(...),
    hipGetSymbolAddress(...), hipGetSymbolSize(...), hipMalloc3D(...), hipMemcpy3D(...),
    hipMemcpy3DAsync(...), hipMallocArray(...), hipFreeArray(...), hipMemcpy2DToArray(...),
    hipMemPoolCreate(...), hipMemPoolDestroy(...), hipMemPoolSetAttribute(...),
    hipMemPoolTrimTo(...), hipIpcGetMemHandle(...), hipIpcOpenMemHandle(...),
    hipIpcCloseMemHandle(...), hipCreateTextureObject(...), hipDestroyTextureObject(...),
    hipFuncSetAttribute(...), hipFuncGetAttributes(...), hipFuncSetCacheConfig(...),
    hipLaunchHostFunc(...), hipOccupancyMaxActiveBlocksPerMultiprocessor(...),
    hipOccupancyMaxPotentialBlockSize(...), hipGraphCreate(...), hipGraphDestroy(...),
    hipGraphInstantiate(...), hipGraphLaunch(...), hipGraphExecDestroy(...),
    hipGraphExecUpdate(...), hipGraphGetNodes(...), hipGraphNodeGetType(...),
    hipGraphAddKernelNode(...), hipGraphKernelNodeGetParams(...), hipGraphKernelNodeSetParams(...),
    hipModuleLoad(...), hipModuleLoadData(...), hipModuleUnload(...), hipModuleGetFunction(...),
    hipModuleLaunchKernel(...);

// A mask of lanes has 64 bits. `enable_if` lets these differ from the prelude's functions only in
// their result, and makes Clang prefer them.
#ifndef KERNLINT_ON_HOST
#define KERNLINT_PREFERRED __attribute__((enable_if(true, "")))
unsigned long long __ballot(int) KERNLINT_PREFERRED, __ballot64(int), __activemask() KERNLINT_PREFERRED,
    __ballot_sync(unsigned long long, int) KERNLINT_PREFERRED, __lanemask_lt(), __lanemask_gt(), __lanemask_eq();
int __all_sync(unsigned long long, int) KERNLINT_PREFERRED, __any_sync(unsigned long long, int) KERNLINT_PREFERRED;
void __syncwarp(unsigned long long) KERNLINT_PREFERRED;
template <class T> unsigned long long __match_any(T);
template <class T> unsigned long long __match_all(T, int*);
template <class T> unsigned long long __match_any_sync(unsigned long long, T) KERNLINT_PREFERRED;
template <class T> unsigned long long __match_all_sync(unsigned long long, T, int*) KERNLINT_PREFERRED;
#define KERNLINT_WIDE(name, ...) template <class T> T name(unsigned long long, __VA_ARGS__) KERNLINT_PREFERRED;
#define KERNLINT_WIDE_SHUFFLE(name) KERNLINT_WIDE(name##_sync, T, int, int = warpSize)
#define KERNLINT_WIDE_REDUCE(op) KERNLINT_WIDE(__reduce_##op##_sync, T)
KERNLINT_WIDE_SHUFFLE(__shfl) KERNLINT_WIDE_SHUFFLE(__shfl_up) KERNLINT_WIDE_SHUFFLE(__shfl_down)
KERNLINT_WIDE_SHUFFLE(__shfl_xor)
KERNLINT_WIDE_REDUCE(add) KERNLINT_WIDE_REDUCE(min) KERNLINT_WIDE_REDUCE(max)
KERNLINT_WIDE_REDUCE(and) KERNLINT_WIDE_REDUCE(or) KERNLINT_WIDE_REDUCE(xor)
#endif
unsigned __lane_id(), __smid();
long long wall_clock64();

KERNLINT_UPDATE(unsafeAtomicAdd) KERNLINT_UPDATE(safeAtomicAdd) KERNLINT_UPDATE(unsafeAtomicMin)
KERNLINT_UPDATE(unsafeAtomicMax)
void atomicAddNoRet(float*, float);

// The commonest builtins of the AMD target. Clang lacks them here, since it parses for the host.
void __builtin_amdgcn_s_barrier(), __builtin_amdgcn_wave_barrier(), __builtin_amdgcn_sched_barrier(int),
    __builtin_amdgcn_s_waitcnt(int), __builtin_amdgcn_s_sleep(int), __builtin_amdgcn_s_setprio(short),
    __builtin_amdgcn_fence(int, const char*, ...);
int __builtin_amdgcn_readfirstlane(int), __builtin_amdgcn_readlane(int, int), __builtin_amdgcn_ds_bpermute(int, int),
    __builtin_amdgcn_ds_permute(int, int), __builtin_amdgcn_ds_swizzle(int, int),
    __builtin_amdgcn_mov_dpp(int, int, int, int, bool), __builtin_amdgcn_sdot4(int, int, int, bool);
unsigned __builtin_amdgcn_perm(unsigned, unsigned, unsigned), __builtin_amdgcn_mbcnt_lo(unsigned, unsigned),
    __builtin_amdgcn_mbcnt_hi(unsigned, unsigned);
float __builtin_amdgcn_rcpf(float), __builtin_amdgcn_rsqf(float), __builtin_amdgcn_exp2f(float);

// Small floats.
struct hip_bfloat16 {
  hip_bfloat16() = default;
  explicit hip_bfloat16(float);
  hip_bfloat16& operator=(float);
  operator float() const;
  static hip_bfloat16 round_to_bfloat16(float);
  uint16_t data;
};
KERNLINT_OPERATOR(hip_bfloat16, +) KERNLINT_OPERATOR(hip_bfloat16, -) KERNLINT_OPERATOR(hip_bfloat16, *)
KERNLINT_OPERATOR(hip_bfloat16, /)
#define KERNLINT_FLOAT(name) using __hip_##name = __nv_##name;
KERNLINT_FLOAT(bfloat16) KERNLINT_FLOAT(bfloat162) KERNLINT_FLOAT(bfloat16_raw)
KERNLINT_FLOAT(bfloat162_raw) KERNLINT_FLOAT(saturation_t) KERNLINT_FLOAT(fp8_interpretation_t)
KERNLINT_FLOAT(fp8_storage_t) KERNLINT_FLOAT(fp8x2_storage_t) KERNLINT_FLOAT(fp8x4_storage_t)
KERNLINT_FLOAT(fp8_e4m3) KERNLINT_FLOAT(fp8x2_e4m3) KERNLINT_FLOAT(fp8x4_e4m3)
KERNLINT_FLOAT(fp8_e5m2) KERNLINT_FLOAT(fp8x2_e5m2) KERNLINT_FLOAT(fp8x4_e5m2)
// The `fnuz` formats have no infinity and no negative zero.
#define KERNLINT_FNUZ(count, format) KERNLINT_MINIFLOAT(__hip_##count##_##format##_fnuz, __hip_##count##_storage_t)
KERNLINT_FNUZ(fp8, e4m3) KERNLINT_FNUZ(fp8x2, e4m3) KERNLINT_FNUZ(fp8x4, e4m3)
KERNLINT_FNUZ(fp8, e5m2) KERNLINT_FNUZ(fp8x2, e5m2) KERNLINT_FNUZ(fp8x4, e5m2)
constexpr auto __HIP_NOSAT = __NV_NOSAT, __HIP_SATFINITE = __NV_SATFINITE;
constexpr auto __HIP_E4M3 = __NV_E4M3, __HIP_E5M2 = __NV_E5M2, __HIP_E4M3_FNUZ = __NV_E4M3, __HIP_E5M2_FNUZ = __NV_E5M2;
__hip_fp8_storage_t __hip_cvt_float_to_fp8(...), __hip_cvt_double_to_fp8(...), __hip_cvt_halfraw_to_fp8(...),
    __hip_cvt_bfloat16raw_to_fp8(...);
__hip_fp8x2_storage_t __hip_cvt_float2_to_fp8x2(...), __hip_cvt_double2_to_fp8x2(...),
    __hip_cvt_halfraw2_to_fp8x2(...), __hip_cvt_bfloat16raw2_to_fp8x2(...);
__half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t, __hip_fp8_interpretation_t);
__half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t, __hip_fp8_interpretation_t);
// clang-format on
