// The runtime API. Functions that a rule looks at have their real parameters; the rest take any.
#pragma once

// clang-format off
enum cudaError {
  cudaSuccess, cudaErrorInvalidValue, cudaErrorMemoryAllocation, cudaErrorInitializationError,
  cudaErrorCudartUnloading, cudaErrorInvalidConfiguration = 9, cudaErrorInvalidPitchValue = 12,
  cudaErrorInvalidSymbol, cudaErrorInvalidDevicePointer = 17, cudaErrorInvalidMemcpyDirection = 21,
  cudaErrorInsufficientDriver = 35, cudaErrorDevicesUnavailable = 46,
  cudaErrorInvalidDeviceFunction = 98, cudaErrorNoDevice = 100, cudaErrorInvalidDevice,
  cudaErrorNoKernelImageForDevice = 209, cudaErrorInvalidResourceHandle = 400,
  cudaErrorNotReady = 600, cudaErrorIllegalAddress = 700, cudaErrorLaunchOutOfResources,
  cudaErrorLaunchTimeout, cudaErrorPeerAccessAlreadyEnabled = 704, cudaErrorPeerAccessNotEnabled,
  cudaErrorSetOnActiveProcess = 708, cudaErrorAssert = 710,
  cudaErrorHostMemoryAlreadyRegistered = 712, cudaErrorMisalignedAddress = 716,
  cudaErrorLaunchFailure = 719, cudaErrorNotPermitted = 800, cudaErrorNotSupported,
  cudaErrorIllegalInstruction = 715, cudaErrorCooperativeLaunchTooLarge = 720,
  cudaErrorStubLibrary = 34, cudaErrorUnsupportedPtxVersion = 222, cudaErrorSymbolNotFound = 500,
  cudaErrorStreamCaptureUnsupported = 900, cudaErrorStreamCaptureInvalidated,
  cudaErrorTimeout = 909, cudaErrorGraphExecUpdateFailure, cudaErrorExternalDevice, cudaErrorUnknown = 999,
};
using cudaError_t = cudaError;
enum cudaMemcpyKind {
  cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault,
};
enum cudaDeviceAttr {
  cudaDevAttrMaxThreadsPerBlock = 1, cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY,
  cudaDevAttrMaxBlockDimZ, cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ,
  cudaDevAttrMaxSharedMemoryPerBlock, cudaDevAttrTotalConstantMemory, cudaDevAttrWarpSize,
  cudaDevAttrMaxPitch, cudaDevAttrMaxRegistersPerBlock, cudaDevAttrClockRate,
  cudaDevAttrTextureAlignment, cudaDevAttrGpuOverlap, cudaDevAttrMultiProcessorCount,
  cudaDevAttrKernelExecTimeout, cudaDevAttrIntegrated, cudaDevAttrCanMapHostMemory,
  cudaDevAttrComputeMode, cudaDevAttrConcurrentKernels, cudaDevAttrEccEnabled,
  cudaDevAttrMemoryClockRate, cudaDevAttrGlobalMemoryBusWidth, cudaDevAttrL2CacheSize,
  cudaDevAttrMaxThreadsPerMultiProcessor, cudaDevAttrAsyncEngineCount, cudaDevAttrUnifiedAddressing,
  cudaDevAttrComputeCapabilityMajor, cudaDevAttrComputeCapabilityMinor,
  cudaDevAttrMaxSharedMemoryPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor,
  cudaDevAttrManagedMemory, cudaDevAttrHostNativeAtomicSupported, cudaDevAttrPageableMemoryAccess,
  cudaDevAttrConcurrentManagedAccess, cudaDevAttrCooperativeLaunch,
  cudaDevAttrMaxSharedMemoryPerBlockOptin, cudaDevAttrMaxBlocksPerMultiprocessor,
  cudaDevAttrMemoryPoolsSupported, cudaDevAttrMemoryPoolSupportedHandleTypes,
  cudaDevAttrClusterLaunch, cudaDevAttrPciBusId, cudaDevAttrPciDeviceId, cudaDevAttrPciDomainId,
  cudaDevAttrReservedSharedMemoryPerBlock, cudaDevAttrMaxPersistingL2CacheSize, cudaDevAttrTccDriver,
  cudaDevAttrMaxAccessPolicyWindowSize, cudaDevAttrPageableMemoryAccessUsesHostPageTables,
  cudaDevAttrHostRegisterSupported, cudaDevAttrHostRegisterReadOnlySupported, cudaDevAttrHostNumaId,
  cudaDevAttrCanUseHostPointerForRegisteredMem, cudaDevAttrSingleToDoublePrecisionPerfRatio,
};
enum cudaDeviceP2PAttr { cudaDevP2PAttrPerformanceRank = 1, cudaDevP2PAttrAccessSupported,
                         cudaDevP2PAttrNativeAtomicSupported };
enum cudaComputeMode { cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited,
                       cudaComputeModeExclusiveProcess };
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize,
                 cudaLimitDevRuntimeSyncDepth, cudaLimitDevRuntimePendingLaunchCount,
                 cudaLimitMaxL2FetchGranularity, cudaLimitPersistingL2CacheSize };
enum cudaFuncCache { cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1,
                     cudaFuncCachePreferEqual };
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
                         cudaFuncAttributePreferredSharedMemoryCarveout,
                         cudaFuncAttributeNonPortableClusterSizeAllowed = 14 };
enum cudaSharedCarveout { cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1,
                          cudaSharedmemCarveoutMaxShared = 100 };
enum cudaSharedMemConfig { cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeFourByte,
                           cudaSharedMemBankSizeEightByte };
enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice,
                      cudaMemoryTypeManaged };
enum cudaMemoryAdvise { cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly,
                        cudaMemAdviseSetPreferredLocation, cudaMemAdviseUnsetPreferredLocation,
                        cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy };
enum cudaMemLocationType { cudaMemLocationTypeInvalid, cudaMemLocationTypeDevice, cudaMemLocationTypeHost,
                           cudaMemLocationTypeHostNuma, cudaMemLocationTypeHostNumaCurrent };
enum cudaMemAllocationType { cudaMemAllocationTypeInvalid, cudaMemAllocationTypePinned };
enum cudaMemAllocationHandleType { cudaMemHandleTypeNone, cudaMemHandleTypePosixFileDescriptor,
                                   cudaMemHandleTypeWin32 };
enum cudaMemAccessFlags { cudaMemAccessFlagsProtNone, cudaMemAccessFlagsProtRead,
                          cudaMemAccessFlagsProtReadWrite = 3 };
enum cudaMemPoolAttr { cudaMemPoolReuseFollowEventDependencies = 1, cudaMemPoolReuseAllowOpportunistic,
                       cudaMemPoolReuseAllowInternalDependencies, cudaMemPoolAttrReleaseThreshold,
                       cudaMemPoolAttrReservedMemCurrent,
                       cudaMemPoolAttrReservedMemHigh, cudaMemPoolAttrUsedMemCurrent, cudaMemPoolAttrUsedMemHigh };
enum cudaStreamCaptureMode { cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal,
                             cudaStreamCaptureModeRelaxed };
enum cudaStreamCaptureStatus { cudaStreamCaptureStatusNone, cudaStreamCaptureStatusActive,
                               cudaStreamCaptureStatusInvalidated };
enum cudaGraphExecUpdateResult { cudaGraphExecUpdateSuccess, cudaGraphExecUpdateError };
enum cudaGraphicsMapFlags { cudaGraphicsMapFlagsNone, cudaGraphicsMapFlagsReadOnly,
                            cudaGraphicsMapFlagsWriteDiscard };
enum cudaGraphicsRegisterFlags { cudaGraphicsRegisterFlagsNone, cudaGraphicsRegisterFlagsReadOnly,
                                 cudaGraphicsRegisterFlagsWriteDiscard,
                                 cudaGraphicsRegisterFlagsSurfaceLoadStore = 4 };
enum cudaLaunchAttributeID { cudaLaunchAttributeIgnore, cudaLaunchAttributeAccessPolicyWindow,
                             cudaLaunchAttributeCooperative, cudaLaunchAttributeClusterDimension = 4,
                             cudaLaunchAttributeClusterSchedulingPolicyPreference,
                             cudaLaunchAttributeProgrammaticStreamSerialization, cudaLaunchAttributePriority = 8 };
enum cudaClusterSchedulingPolicy { cudaClusterSchedulingPolicyDefault, cudaClusterSchedulingPolicySpread,
                                   cudaClusterSchedulingPolicyLoadBalancing };
enum cudaDriverEntryPointQueryResult { cudaDriverEntryPointSuccess, cudaDriverEntryPointSymbolNotFound };
enum cudaDataType_t {
  CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_8I, CUDA_C_32F, CUDA_C_64F, CUDA_C_16F, CUDA_C_8I, CUDA_R_8U,
  CUDA_R_32I = 10, CUDA_R_32U = 12, CUDA_R_16BF = 14, CUDA_C_16BF, CUDA_R_16I = 20, CUDA_R_64I = 24,
  CUDA_R_8F_E4M3 = 28, CUDA_R_8F_E5M2, CUDA_R_8F_UE8M0, CUDA_R_6F_E2M3, CUDA_R_6F_E3M2, CUDA_R_4F_E2M1,
};
using cudaDataType = cudaDataType_t;
enum : int {
  cudaHostAllocDefault = 0, cudaHostAllocPortable = 1, cudaHostAllocMapped = 2,
  cudaHostAllocWriteCombined = 4, cudaHostRegisterDefault = 0, cudaHostRegisterPortable = 1,
  cudaHostRegisterMapped = 2, cudaHostRegisterReadOnly = 8, cudaStreamDefault = 0,
  cudaStreamNonBlocking = 1, cudaEventDefault = 0, cudaEventBlockingSync = 1,
  cudaEventDisableTiming = 2, cudaEventInterprocess = 4, cudaDeviceScheduleAuto = 0,
  cudaDeviceScheduleSpin = 1, cudaDeviceScheduleYield = 2, cudaDeviceScheduleBlockingSync = 4,
  cudaDeviceBlockingSync = 4, cudaDeviceMapHost = 8, cudaDeviceLmemResizeToMax = 16,
  cudaMemAttachGlobal = 1, cudaMemAttachHost = 2, cudaMemAttachSingle = 4, cudaCpuDeviceId = -1,
  cudaInvalidDeviceId = -2, cudaIpcMemLazyEnablePeerAccess = 1, cudaArrayDefault = 0,
  cudaArrayLayered = 1, cudaArraySurfaceLoadStore = 2, cudaArrayCubemap = 4, cudaArrayTextureGather = 8,
  cudaEventWaitDefault = 0, cudaEventWaitExternal = 1, cudaEventRecordDefault = 0,
  cudaEventRecordExternal = 1, cudaEnableDefault = 0, cudaOccupancyDefault = 0,
  cudaHostRegisterIoMemory = 4, cudaDeviceScheduleMask = 7, cudaGraphCondAssignDefault = 1,
  cudaGraphInstantiateFlagAutoFreeOnLaunch = 1, cudaGraphInstantiateFlagDeviceLaunch = 4,
};
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

using cudaEvent_t = struct CUevent_st*;
using cudaGraph_t = struct CUgraph_st*;
using cudaGraphExec_t = struct CUgraphExec_st*;
using cudaGraphNode_t = struct CUgraphNode_st*;
using cudaKernel_t = struct CUkern_st*;
using cudaFunction_t = struct CUfunc_st*;
using cudaMemPool_t = struct CUmemPoolHandle_st*;
using cudaArray_t = struct cudaArray*;
using cudaArray_const_t = const cudaArray*;
using cudaMipmappedArray_t = struct cudaMipmappedArray*;
using cudaGraphicsResource_t = struct cudaGraphicsResource*;
using cudaExternalMemory_t = struct CUexternalMemory_st*;
using cudaExternalSemaphore_t = struct CUexternalSemaphore_st*;
using cudaGraphConditionalHandle = unsigned long long;
using cudaHostFn_t = void (*)(void*);
using cudaStreamCallback_t = void (*)(cudaStream_t, cudaError_t, void*);
struct cudaUUID_t { char bytes[16]; };
struct cudaIpcMemHandle_t { char reserved[64]; };
struct cudaIpcEventHandle_t { char reserved[64]; };
struct cudaExtent { size_t width, height, depth; };
struct cudaPos { size_t x, y, z; };
struct cudaPitchedPtr { void* ptr; size_t pitch, xsize, ysize; };
struct cudaMemLocation { cudaMemLocationType type; int id; };
struct cudaMemAccessDesc { cudaMemLocation location; cudaMemAccessFlags flags; };
struct cudaMemPoolProps { cudaMemAllocationType allocType; cudaMemAllocationHandleType handleTypes;
                          cudaMemLocation location; void* win32SecurityAttributes; size_t maxSize;
                          unsigned short usage; };
struct cudaMemPoolPtrExportData { unsigned char reserved[64]; };
struct cudaPointerAttributes { cudaMemoryType type; int device; void *devicePointer, *hostPointer; };
struct cudaFuncAttributes { size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
                            int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion,
                                maxDynamicSharedSizeBytes, preferredShmemCarveout; };
struct cudaMemcpy3DParms { cudaArray_t srcArray; cudaPos srcPos; cudaPitchedPtr srcPtr; cudaArray_t dstArray;
                           cudaPos dstPos; cudaPitchedPtr dstPtr; cudaExtent extent; cudaMemcpyKind kind; };
enum cudaMemcpySrcAccessOrder {
  cudaMemcpySrcAccessOrderInvalid, cudaMemcpySrcAccessOrderStream,
  cudaMemcpySrcAccessOrderDuringApiCall, cudaMemcpySrcAccessOrderAny,
};
enum cudaMemcpyFlags { cudaMemcpyFlagDefault, cudaMemcpyFlagPreferOverlapWithCompute };
struct cudaMemcpyAttributes { cudaMemcpySrcAccessOrder srcAccessOrder; cudaMemLocation srcLocHint, dstLocHint;
                              unsigned flags; };
struct cudaMemsetParams { void* dst; size_t pitch; unsigned value, elementSize; size_t width, height; };
struct cudaKernelNodeParams { void* func; dim3 gridDim, blockDim; unsigned sharedMemBytes;
                              void **kernelParams, **extra; };
struct cudaHostNodeParams { cudaHostFn_t fn; void* userData; };
struct cudaMemAllocNodeParams { cudaMemPoolProps poolProps; const cudaMemAccessDesc* accessDescs;
                                size_t accessDescCount, bytesize; void* dptr; };
enum cudaGraphNodeType {
  cudaGraphNodeTypeKernel, cudaGraphNodeTypeMemcpy, cudaGraphNodeTypeMemset, cudaGraphNodeTypeHost,
  cudaGraphNodeTypeGraph, cudaGraphNodeTypeEmpty, cudaGraphNodeTypeWaitEvent,
  cudaGraphNodeTypeEventRecord, cudaGraphNodeTypeExtSemaphoreSignal,
  cudaGraphNodeTypeExtSemaphoreWait, cudaGraphNodeTypeMemAlloc, cudaGraphNodeTypeMemFree,
  cudaGraphNodeTypeConditional = 13,
};
enum cudaGraphConditionalNodeType { cudaGraphCondTypeIf, cudaGraphCondTypeWhile, cudaGraphCondTypeSwitch };
enum cudaStreamUpdateCaptureDependenciesFlags { cudaStreamAddCaptureDependencies, cudaStreamSetCaptureDependencies };
enum cudaGraphMemAttributeType {
  cudaGraphMemAttrUsedMemCurrent, cudaGraphMemAttrUsedMemHigh, cudaGraphMemAttrReservedMemCurrent,
  cudaGraphMemAttrReservedMemHigh,
};
struct cudaConditionalNodeParams { cudaGraphConditionalHandle handle; cudaGraphConditionalNodeType type;
                                   unsigned size; cudaGraph_t* phGraph_out; };
struct cudaGraphNodeParams { cudaGraphNodeType type; cudaKernelNodeParams kernel; cudaMemsetParams memset;
                             cudaHostNodeParams host; cudaMemAllocNodeParams alloc;
                             cudaConditionalNodeParams conditional; };
struct cudaGraphExecUpdateResultInfo { cudaGraphExecUpdateResult result; cudaGraphNode_t errorNode, errorFromNode; };
enum cudaAccessProperty { cudaAccessPropertyNormal, cudaAccessPropertyStreaming, cudaAccessPropertyPersisting };
struct cudaAccessPolicyWindow { void* base_ptr; size_t num_bytes; float hitRatio; cudaAccessProperty hitProp, missProp; };
union cudaLaunchAttributeValue {
  uint3 clusterDim;
  int cooperative, programmaticStreamSerializationAllowed, priority;
  cudaAccessPolicyWindow accessPolicyWindow;
  cudaClusterSchedulingPolicy clusterSchedulingPolicyPreference;
};
struct cudaLaunchAttribute { cudaLaunchAttributeID id; cudaLaunchAttributeValue val; };
struct cudaLaunchConfig_t { dim3 gridDim, blockDim; size_t dynamicSmemBytes; cudaStream_t stream;
                            cudaLaunchAttribute* attrs; unsigned numAttrs; };
enum cudaStreamAttrID { cudaStreamAttributeAccessPolicyWindow = 1 };
union cudaStreamAttrValue { cudaAccessPolicyWindow accessPolicyWindow; };
struct cudaDeviceProp {
  char name[256], luid[8];
  cudaUUID_t uuid;
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
      reservedSharedMemPerBlock, memPitch, totalConstMem, textureAlignment, texturePitchAlignment,
      surfaceAlignment;
  int regsPerBlock, regsPerMultiprocessor, warpSize, maxThreadsPerBlock, maxThreadsDim[3],
      maxGridSize[3], clockRate, major, minor, deviceOverlap, multiProcessorCount,
      kernelExecTimeoutEnabled, integrated, canMapHostMemory, computeMode, maxTexture1D,
      maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2], maxTexture2DLayered[3],
      concurrentKernels, ECCEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver, asyncEngineCount,
      unifiedAddressing, memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize,
      maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, streamPrioritiesSupported,
      managedMemory, isMultiGpuBoard, hostNativeAtomicSupported, pageableMemoryAccess,
      concurrentManagedAccess, computePreemptionSupported, cooperativeLaunch,
      cooperativeMultiDeviceLaunch, directManagedMemAccessFromHost, accessPolicyMaxWindowSize,
      memoryPoolsSupported, clusterLaunch, pageableMemoryAccessUsesHostPageTables, hostRegisterSupported,
      globalL1CacheSupported, localL1CacheSupported, multiGpuBoardGroupID;
};

cudaExtent make_cudaExtent(size_t, size_t, size_t);
cudaPos make_cudaPos(size_t, size_t, size_t);
cudaPitchedPtr make_cudaPitchedPtr(void*, size_t, size_t, size_t);
const char *cudaGetErrorString(cudaError_t), *cudaGetErrorName(cudaError_t);

template <class T> cudaError_t cudaMalloc(T**, size_t);
template <class T> cudaError_t cudaMallocAsync(T**, size_t, cudaStream_t);
template <class T> cudaError_t cudaMallocAsync(T**, size_t, cudaMemPool_t, cudaStream_t);
template <class T> cudaError_t cudaMallocFromPoolAsync(T**, size_t, cudaMemPool_t, cudaStream_t);
template <class T> cudaError_t cudaMallocManaged(T**, size_t, unsigned = cudaMemAttachGlobal);
template <class T> cudaError_t cudaMallocHost(T**, size_t, unsigned = 0);
template <class T> cudaError_t cudaHostAlloc(T**, size_t, unsigned);
template <class T> cudaError_t cudaMallocPitch(T**, size_t*, size_t, size_t);
cudaError_t cudaFree(void*), cudaFreeHost(void*), cudaFreeAsync(void*, cudaStream_t),
    cudaHostRegister(void*, size_t, unsigned), cudaHostUnregister(void*),
    cudaMemcpy(void*, const void*, size_t, cudaMemcpyKind),
    cudaMemcpyAsync(void*, const void*, size_t, cudaMemcpyKind, cudaStream_t = nullptr),
    cudaMemcpy2D(void*, size_t, const void*, size_t, size_t, size_t, cudaMemcpyKind),
    cudaMemcpy2DAsync(void*, size_t, const void*, size_t, size_t, size_t, cudaMemcpyKind,
                      cudaStream_t = nullptr),
    cudaMemcpyPeer(void*, int, const void*, int, size_t),
    cudaMemcpyPeerAsync(void*, int, const void*, int, size_t, cudaStream_t = nullptr),
    cudaMemset(void*, int, size_t), cudaMemsetAsync(void*, int, size_t, cudaStream_t = nullptr),
    cudaMemset2D(void*, size_t, int, size_t, size_t),
    cudaMemset2DAsync(void*, size_t, int, size_t, size_t, cudaStream_t = nullptr),
    cudaStreamDestroy(cudaStream_t), cudaEventDestroy(cudaEvent_t);
template <class T> cudaError_t cudaMemcpyToSymbol(const T&, const void*, size_t, size_t = 0,
                                                  cudaMemcpyKind = cudaMemcpyHostToDevice);
template <class T> cudaError_t cudaMemcpyToSymbolAsync(const T&, const void*, size_t, size_t = 0,
                                                       cudaMemcpyKind = cudaMemcpyHostToDevice,
                                                       cudaStream_t = nullptr);
template <class T> cudaError_t cudaMemcpyFromSymbol(void*, const T&, size_t, size_t = 0,
                                                    cudaMemcpyKind = cudaMemcpyDeviceToHost);
template <class T> cudaError_t cudaMemcpyFromSymbolAsync(void*, const T&, size_t, size_t = 0,
                                                         cudaMemcpyKind = cudaMemcpyDeviceToHost,
                                                         cudaStream_t = nullptr);
template <class T> cudaError_t cudaLaunchKernel(T*, dim3, dim3, void**, size_t = 0, cudaStream_t = nullptr);
template <class T> cudaError_t cudaLaunchCooperativeKernel(T*, dim3, dim3, void**, size_t = 0,
                                                           cudaStream_t = nullptr);
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t*, void (*)(Parameters...), Arguments...);
template <class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t*, const void*, Arguments...);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t*, const void*, void**);

cudaError_t cudaDeviceSynchronize(), cudaThreadSynchronize(), cudaDeviceReset(), cudaThreadExit(),
    cudaGetLastError(), cudaPeekAtLastError(), cudaProfilerStart(), cudaProfilerStop(),
    cudaCtxResetPersistingL2Cache(),
    cudaSetDevice(...), cudaGetDevice(...), cudaGetDeviceCount(...), cudaGetDeviceProperties(...),
    cudaChooseDevice(...), cudaSetDeviceFlags(...), cudaGetDeviceFlags(...), cudaInitDevice(...),
    cudaDeviceGetAttribute(...), cudaDeviceSetLimit(...), cudaDeviceGetLimit(...),
    cudaDeviceSetCacheConfig(...), cudaDeviceSetSharedMemConfig(...), cudaDeviceGetPCIBusId(...),
    cudaDeviceCanAccessPeer(...), cudaDeviceEnablePeerAccess(...), cudaDeviceDisablePeerAccess(...),
    cudaDeviceGetP2PAttribute(...), cudaDeviceGetStreamPriorityRange(...),
    cudaDeviceGetDefaultMemPool(...), cudaDeviceGraphMemTrim(...), cudaDeviceGetGraphMemAttribute(...),
    cudaDriverGetVersion(...), cudaRuntimeGetVersion(...), cudaGetDriverEntryPoint(...),
    cudaStreamCreate(...), cudaStreamCreateWithFlags(...), cudaStreamCreateWithPriority(...),
    cudaStreamSynchronize(...), cudaStreamQuery(...), cudaStreamWaitEvent(...),
    cudaStreamAddCallback(...), cudaStreamAttachMemAsync(...), cudaStreamSetAttribute(...),
    cudaStreamBeginCapture(...), cudaStreamBeginCaptureToGraph(...), cudaStreamEndCapture(...),
    cudaStreamIsCapturing(...), cudaStreamGetCaptureInfo(...), cudaStreamUpdateCaptureDependencies(...),
    cudaEventCreate(...), cudaEventCreateWithFlags(...), cudaEventRecord(...), cudaEventQuery(...),
    cudaEventRecordWithFlags(...), cudaEventSynchronize(...), cudaEventElapsedTime(...),
    cudaMemGetInfo(...), cudaMemAdvise(...), cudaMemPrefetchAsync(...), cudaMemPrefetchBatchAsync(...),
    cudaPointerGetAttributes(...),
    cudaHostGetDevicePointer(...), cudaGetSymbolAddress(...), cudaGetSymbolSize(...),
    cudaMalloc3D(...), cudaMemset3D(...), cudaMemcpy3D(...), cudaMemcpy3DAsync(...),
    cudaMallocArray(...), cudaMalloc3DArray(...), cudaFreeArray(...), cudaArrayGetInfo(...),
    cudaMallocMipmappedArray(...), cudaGetMipmappedArrayLevel(...), cudaFreeMipmappedArray(...),
    cudaMemcpyToArray(...), cudaMemcpyFromArray(...), cudaMemcpy2DToArray(...),
    cudaMemcpy2DToArrayAsync(...), cudaMemcpy2DFromArray(...), cudaMemcpy2DArrayToArray(...),
    cudaMemPoolCreate(...), cudaMemPoolDestroy(...), cudaMemPoolSetAttribute(...),
    cudaMemPoolGetAttribute(...), cudaMemPoolSetAccess(...), cudaMemPoolGetAccess(...),
    cudaMemPoolTrimTo(...), cudaIpcGetMemHandle(...), cudaIpcOpenMemHandle(...),
    cudaIpcCloseMemHandle(...), cudaIpcGetEventHandle(...), cudaIpcOpenEventHandle(...),
    cudaFuncSetAttribute(...), cudaFuncGetAttributes(...), cudaFuncSetCacheConfig(...),
    cudaFuncSetSharedMemConfig(...), cudaLaunchHostFunc(...),
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(...), cudaOccupancyMaxPotentialBlockSize(...),
    cudaOccupancyMaxPotentialBlockSizeVariableSMem(...),
    cudaGraphCreate(...), cudaGraphClone(...), cudaGraphDestroy(...), cudaGraphInstantiate(...),
    cudaGraphInstantiateWithFlags(...), cudaGraphLaunch(...), cudaGraphUpload(...),
    cudaGraphExecDestroy(...), cudaGraphExecUpdate(...), cudaGraphExecKernelNodeSetParams(...),
    cudaGraphGetNodes(...), cudaGraphAddNode(...), cudaGraphAddDependencies(...),
    cudaGraphAddKernelNode(...), cudaGraphAddMemcpyNode(...), cudaGraphAddMemcpyNode1D(...),
    cudaGraphAddMemsetNode(...), cudaGraphAddHostNode(...), cudaGraphAddEmptyNode(...),
    cudaGraphAddMemAllocNode(...), cudaGraphAddMemFreeNode(...),
    cudaGraphConditionalHandleCreate(...), cudaGraphSetConditional(...),
    cudaGraphicsGLRegisterBuffer(...), cudaGraphicsGLRegisterImage(...), cudaGraphicsMapResources(...),
    cudaGraphicsUnmapResources(...), cudaGraphicsUnregisterResource(...),
    cudaGraphicsResourceGetMappedPointer(...), cudaGraphicsResourceSetMapFlags(...),
    cudaGraphicsSubResourceGetMappedArray(...), cudaImportExternalMemory(...),
    cudaExternalMemoryGetMappedBuffer(...), cudaDestroyExternalMemory(...),
    cudaImportExternalSemaphore(...), cudaSignalExternalSemaphoresAsync(...),
    cudaWaitExternalSemaphoresAsync(...), cudaDestroyExternalSemaphore(...);
cudaError_t cudaDeviceGetByPCIBusId(...), cudaDeviceGetCacheConfig(...), cudaDeviceGetMemPool(...),
    cudaDeviceSetMemPool(...), cudaGetDriverEntryPointByVersion(...), cudaGetFuncBySymbol(...),
    cudaGetKernel(...), cudaHostGetFlags(...), cudaStreamGetFlags(...), cudaStreamGetPriority(...),
    cudaStreamGetId(...), cudaStreamGetDevice(...), cudaStreamGetAttribute(...),
    cudaThreadExchangeStreamCaptureMode(...), cudaMemRangeGetAttribute(...), cudaMemset3DAsync(...),
    cudaMemcpy3DPeer(...), cudaMemcpy3DPeerAsync(...), cudaMemcpy2DFromArrayAsync(...),
    cudaMemPoolExportPointer(...), cudaMemPoolImportPointer(...),
    cudaMemPoolExportToShareableHandle(...), cudaMemPoolImportFromShareableHandle(...),
    cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(...),
    cudaOccupancyMaxPotentialBlockSizeWithFlags(...),
    cudaOccupancyAvailableDynamicSMemPerBlock(...), cudaOccupancyMaxActiveClusters(...),
    cudaOccupancyMaxPotentialClusterSize(...), cudaGraphNodeGetType(...), cudaGraphGetEdges(...),
    cudaGraphGetRootNodes(...), cudaGraphDestroyNode(...), cudaGraphDebugDotPrint(...),
    cudaGraphKernelNodeGetParams(...), cudaGraphKernelNodeSetParams(...),
    cudaGraphAddChildGraphNode(...), cudaGraphAddEventRecordNode(...),
    cudaGraphAddEventWaitNode(...),
    cudaMemcpyBatchAsync(...);
// clang-format on
