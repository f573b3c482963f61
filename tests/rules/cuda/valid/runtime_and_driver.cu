// Less common parts of the runtime, the driver and the intrinsics. Model-labelled: nvcc 12.9
// compiles each for sm_90; not run on a GPU.

// --- packed integers and address spaces
__global__ void compare(const unsigned* x, unsigned* y) {
  const unsigned word = x[threadIdx.x];
  const unsigned clipped = __vminu2(__vaddus4(word, 0x01010101), __vsetgeu4(word, 0x80808080));
  y[threadIdx.x] = __funnelshift_rc(clipped, word, 8) + __vimax3_s32(word, 1, 2) + __isConstant(x);
}
void run(const unsigned* x, unsigned* y) { compare<<<1, 64>>>(x, y); }

// --- alignas in each place where nvcc takes it
template <class T>
struct alignas(sizeof(T) > 2 ? 16 : 8) Four {
  T items[4];
};
template <class T>
__global__ void reverse(Four<T>* x) {
  static_assert(alignof(Four<T>) == 16);
  __shared__ alignas(Four<T>) T first[64];
  alignas(32) __shared__ T second[64];
  first[threadIdx.x] = second[threadIdx.x] = x[threadIdx.x].items[0];
  __syncthreads();
  x[threadIdx.x].items[1] = first[63 - threadIdx.x] + second[threadIdx.x];
}
void run(Four<float>* x) { reverse<<<1, 64>>>(x); }

// --- a captured graph that is updated
__global__ void clear(float* x) { x[threadIdx.x] = 0; }
void run(float* x, cudaStream_t stream, cudaGraphExec_t* executable) {
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  clear<<<1, 64, 0, stream>>>(x);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphExecUpdateResultInfo result;
  if (cudaGraphExecUpdate(*executable, graph, &result) == cudaErrorGraphExecUpdateFailure)
    cudaGraphInstantiate(executable, graph, 0);
  cudaGraphLaunch(*executable, stream);
}

// --- virtual memory and a tensor map
#include <cuda.h>
__global__ void clear(const __grid_constant__ CUtensorMap map, float* x) { x[threadIdx.x] = 0; }
void run(size_t bytes) {
  CUmemAllocationProp properties = {};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
  CUmemGenericAllocationHandle handle;
  CUdeviceptr address;
  cuMemCreate(&handle, bytes, &properties, 0);
  cuMemAddressReserve(&address, bytes, 0, 0, 0);
  cuMemMap(address, bytes, 0, handle, 0);
  const CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  cuMemSetAccess(address, bytes, &access, 1);
  CUtensorMap map;
  const cuuint64_t extents[] = {64, 64}, strides[] = {256};
  const cuuint32_t box[] = {16, 16}, steps[] = {1, 1};
  cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, (void*)address, extents, strides,
                         box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
                         CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  clear<<<1, 64>>>(map, (float*)address);
}
