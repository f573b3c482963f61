// The launch uses 256 threads while the shared array indexed by threadIdx.x holds 128.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide
// and C++ semantics.
// With the fault: compiles without warnings; expected, not run on a GPU: threads 128 to 255 write
// past the shared array

#include <cuda_runtime.h>
#include <cstdio>

#define STAGE_SIZE 128

// --- faulty
__global__ void reverse_chunks(int* data) {
  __shared__ int stage[STAGE_SIZE];
  int* chunk = data + blockIdx.x * blockDim.x;
  stage[threadIdx.x] = chunk[threadIdx.x];  // error: cuda-shared-out-of-bounds
  __syncthreads();
  chunk[threadIdx.x] = stage[blockDim.x - 1 - threadIdx.x];
}

int main() {
  const int n = 512;
  const int threads = 256;
  int* data;
  cudaMalloc(&data, n * sizeof(int));
  cudaMemset(data, 0, n * sizeof(int));
  reverse_chunks<<<n / threads, threads>>>(data);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void reverse_chunks(int* data) {
  __shared__ int stage[STAGE_SIZE];
  int* chunk = data + blockIdx.x * blockDim.x;
  stage[threadIdx.x] = chunk[threadIdx.x];
  __syncthreads();
  chunk[threadIdx.x] = stage[blockDim.x - 1 - threadIdx.x];
}

int main() {
  const int n = 512;
  const int threads = STAGE_SIZE;
  int* data;
  cudaMalloc(&data, n * sizeof(int));
  cudaMemset(data, 0, n * sizeof(int));
  reverse_chunks<<<n / threads, threads>>>(data);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
