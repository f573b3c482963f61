// Thread 0 of every block adds into the same global total without an atomic.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// memory model and atomics.
// With the fault: compiles without warnings; expected, not run on a GPU: blocks overwrite each
// other's updates and the total comes out too small

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty
__global__ void dot(const float* x, const float* y, int n, float* total) {
  __shared__ float block_sum;
  if (threadIdx.x == 0) block_sum = 0.0f;
  __syncthreads();
  float mine = 0.0f;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) mine += x[i] * y[i];
  atomicAdd(&block_sum, mine);
  __syncthreads();
  if (threadIdx.x == 0) *total += block_sum;  // error: cuda-global-race
}

int main() {
  const int n = 4096;
  float *x, *total;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&total, sizeof(float));
  cudaMemset(x, 0, n * sizeof(float));
  cudaMemset(total, 0, sizeof(float));
  dot<<<4, 64>>>(x, x, n, total);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void dot(const float* x, const float* y, int n, float* total) {
  __shared__ float block_sum;
  if (threadIdx.x == 0) block_sum = 0.0f;
  __syncthreads();
  float mine = 0.0f;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) mine += x[i] * y[i];
  atomicAdd(&block_sum, mine);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(total, block_sum);
}

int main() {
  const int n = 4096;
  float *x, *total;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&total, sizeof(float));
  cudaMemset(x, 0, n * sizeof(float));
  cudaMemset(total, 0, sizeof(float));
  dot<<<4, 64>>>(x, x, n, total);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
