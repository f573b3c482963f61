// The shared histogram is cleared with plain stores and updated with atomics, with no barrier in
// between.
// Model-labelled.
// After https://github.com/alicevision/popsift/pull/82

// --- faulty
#include <cuda_runtime.h>
#include <cstdio>

constexpr int kSectors = 36;

__global__ void sector_counts(const unsigned* degrees, int n, unsigned* counts) {
  __shared__ unsigned local[kSectors];
  for (int s = threadIdx.x; s < kSectors; s += blockDim.x) local[s] = 0;  // error: cuda-shared-race
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    atomicAdd(&local[degrees[i] / 10 % kSectors], 1u);
  }
  __syncthreads();
  if (threadIdx.x < kSectors) atomicAdd(&counts[threadIdx.x], local[threadIdx.x]);
}

int main() {
  const int n = 700;
  unsigned *degrees, *counts;
  cudaMalloc(&degrees, n * sizeof(unsigned));
  cudaMalloc(&counts, kSectors * sizeof(unsigned));
  cudaMemset(degrees, 0, n * sizeof(unsigned));
  cudaMemset(counts, 0, kSectors * sizeof(unsigned));
  sector_counts<<<2, 128>>>(degrees, n, counts);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
#include <cuda_runtime.h>
#include <cstdio>

constexpr int kSectors = 36;

__global__ void sector_counts(const unsigned* degrees, int n, unsigned* counts) {
  __shared__ unsigned local[kSectors];
  for (int s = threadIdx.x; s < kSectors; s += blockDim.x) local[s] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    atomicAdd(&local[degrees[i] / 10 % kSectors], 1u);
  }
  __syncthreads();
  if (threadIdx.x < kSectors) atomicAdd(&counts[threadIdx.x], local[threadIdx.x]);
}

int main() {
  const int n = 700;
  unsigned *degrees, *counts;
  cudaMalloc(&degrees, n * sizeof(unsigned));
  cudaMalloc(&counts, kSectors * sizeof(unsigned));
  cudaMemset(degrees, 0, n * sizeof(unsigned));
  cudaMemset(counts, 0, kSectors * sizeof(unsigned));
  sector_counts<<<2, 128>>>(degrees, n, counts);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
