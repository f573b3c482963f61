// One thread writes a shared base offset and the whole block reads it with no barrier in between.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// block synchronization functions.
// With the fault: compiles without warnings; expected, not run on a GPU: read-after-write hazard;
// other warps may read base before it is set
// See https://github.com/ORNL/HeCBench/issues/254

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty
__global__ void append_block(const int* items, int* queue, int* tail) {
  __shared__ int base;
  if (threadIdx.x == 0) {
    base = atomicAdd(tail, static_cast<int>(blockDim.x));  // error: cuda-shared-race
  }
  const int item = items[blockIdx.x * blockDim.x + threadIdx.x];
  queue[base + threadIdx.x] = item;
}

int main() {
  const int blocks = 2, threads = 128, n = blocks * threads;
  int *items, *queue, *tail;
  cudaMalloc(&items, n * sizeof(int));
  cudaMalloc(&queue, n * sizeof(int));
  cudaMalloc(&tail, sizeof(int));
  cudaMemset(items, 0, n * sizeof(int));
  cudaMemset(tail, 0, sizeof(int));
  append_block<<<blocks, threads>>>(items, queue, tail);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void append_block(const int* items, int* queue, int* tail) {
  __shared__ int base;
  if (threadIdx.x == 0) {
    base = atomicAdd(tail, static_cast<int>(blockDim.x));
  }
  const int item = items[blockIdx.x * blockDim.x + threadIdx.x];
  __syncthreads();
  queue[base + threadIdx.x] = item;
}

int main() {
  const int blocks = 2, threads = 128, n = blocks * threads;
  int *items, *queue, *tail;
  cudaMalloc(&items, n * sizeof(int));
  cudaMalloc(&queue, n * sizeof(int));
  cudaMalloc(&tail, sizeof(int));
  cudaMemset(items, 0, n * sizeof(int));
  cudaMemset(tail, 0, sizeof(int));
  append_block<<<blocks, threads>>>(items, queue, tail);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
