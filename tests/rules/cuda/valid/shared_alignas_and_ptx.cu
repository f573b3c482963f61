// `__shared__ alignas(128)` and cuda/ptx compile.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU.

// --- valid
#include <cuda.h>
#include <cuda/barrier>
#include <cuda/ptx>
__global__ void q(const __grid_constant__ CUtensorMap map, float* x) {
  __shared__ alignas(128) float tile[64];
  tile[threadIdx.x] = 0;
  cuda::ptx::fence_proxy_async(cuda::ptx::space_shared);
  __syncthreads();
  x[threadIdx.x] = tile[63 - threadIdx.x];
}
