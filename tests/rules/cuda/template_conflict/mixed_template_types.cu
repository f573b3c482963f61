// One template parameter is deduced as float from one array and as int from another.
// Ran on nvcc 13.0, which rejects the fault and compiles the repair.
// With the fault: error: no instance of function template "add_offsets" matches the argument list
// See https://github.com/wkcn/MobulaOP/issues/31

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty
template <typename T>
__global__ void add_offsets(int n, const T* values, const T* offsets, T* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = values[i] + static_cast<T>(offsets[i]);
}

int main() {
  const int n = 300;
  float *values, *out;
  int* offsets;
  cudaMalloc(&values, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMalloc(&offsets, n * sizeof(int));
  cudaMemset(values, 0, n * sizeof(float));
  cudaMemset(offsets, 0, n * sizeof(int));
  add_offsets<<<(n + 127) / 128, 128>>>(n, values, offsets, out);  // error: cuda-template-conflict
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
template <typename T, typename U>
__global__ void add_offsets(int n, const T* values, const U* offsets, T* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = values[i] + static_cast<T>(offsets[i]);
}

int main() {
  const int n = 300;
  float *values, *out;
  int* offsets;
  cudaMalloc(&values, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMalloc(&offsets, n * sizeof(int));
  cudaMemset(values, 0, n * sizeof(float));
  cudaMemset(offsets, 0, n * sizeof(int));
  add_offsets<<<(n + 127) / 128, 128>>>(n, values, offsets, out);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
