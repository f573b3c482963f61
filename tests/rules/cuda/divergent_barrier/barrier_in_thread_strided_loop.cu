// A loop that starts at threadIdx.x holds a barrier, and 100 items over 64 threads give unequal
// trip counts.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// block synchronization functions.
// With the fault: compiles without warnings; expected, not run on a GPU: undefined behaviour:
// threads of one block wait at different barriers

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty
__global__ void count_positive(const float* x, int n, int* result) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    if (x[i] > 0.0f) atomicAdd(&count, 1);
    __syncthreads();  // error: cuda-divergent-barrier
  }
  __syncthreads();
  if (threadIdx.x == 0) *result = count;
}

int main() {
  const int n = 100;
  float* x;
  int* result;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&result, sizeof(int));
  cudaMemset(x, 0, n * sizeof(float));
  count_positive<<<1, 64>>>(x, n, result);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void count_positive(const float* x, int n, int* result) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    if (x[i] > 0.0f) atomicAdd(&count, 1);
  }
  __syncthreads();
  if (threadIdx.x == 0) *result = count;
}

int main() {
  const int n = 100;
  float* x;
  int* result;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&result, sizeof(int));
  cudaMemset(x, 0, n * sizeof(float));
  count_positive<<<1, 64>>>(x, n, result);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
