// A __global__ function is declared to return its result.
// Ran on nvcc 13.0, which rejects the fault and compiles the repair.
// With the fault: error: a __global__ function must have a void return type

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty [no kernel]
__global__ float serial_sum(const float* x, int n) {  // error: cuda-kernel-returns
  float sum = 0.0f;
  for (int i = 0; i < n; ++i) sum += x[i];
  return sum;
}

int main() {
  float* x;
  cudaMalloc(&x, 17 * sizeof(float));
  cudaMemset(x, 0, 17 * sizeof(float));
  serial_sum<<<1, 1>>>(x, 16);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void serial_sum(const float* x, int n, float* result) {
  float sum = 0.0f;
  for (int i = 0; i < n; ++i) sum += x[i];
  *result = sum;
}

int main() {
  float* x;
  cudaMalloc(&x, 17 * sizeof(float));
  cudaMemset(x, 0, 17 * sizeof(float));
  serial_sum<<<1, 1>>>(x, 16, x + 16);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
