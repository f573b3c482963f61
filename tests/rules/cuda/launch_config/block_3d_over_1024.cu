// A 16 x 16 x 8 block has 2048 threads, twice the limit.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// limits per compute capability.
// With the fault: compiles without warnings; expected, not run on a GPU: the launch fails with
// cudaErrorInvalidConfiguration and the kernel never runs
// See https://github.com/ggml-org/llama.cpp/pull/16744

#include <cuda_runtime.h>
#include <cstdio>

struct Extent { int nx, ny, nz; };

__global__ void clear(float* field, Extent e) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int j = blockIdx.y * blockDim.y + threadIdx.y;
  const int k = blockIdx.z * blockDim.z + threadIdx.z;
  if (i < e.nx && j < e.ny && k < e.nz) field[(k * e.ny + j) * e.nx + i] = 0.0f;
}

// --- faulty
int main() {
  const Extent e{20, 10, 6};
  float* field;
  cudaMalloc(&field, sizeof(float) * e.nx * e.ny * e.nz);
  const dim3 block(16, 16, 8);
  const dim3 grid((e.nx + block.x - 1) / block.x, (e.ny + block.y - 1) / block.y,
                  (e.nz + block.z - 1) / block.z);
  clear<<<grid, block>>>(field, e);  // error: cuda-launch-config
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
int main() {
  const Extent e{20, 10, 6};
  float* field;
  cudaMalloc(&field, sizeof(float) * e.nx * e.ny * e.nz);
  const dim3 block(16, 4, 4);
  const dim3 grid((e.nx + block.x - 1) / block.x, (e.ny + block.y - 1) / block.y,
                  (e.nz + block.z - 1) / block.z);
  clear<<<grid, block>>>(field, e);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
