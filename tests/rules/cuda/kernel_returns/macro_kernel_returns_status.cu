// A kernel declared through a project macro returns an error code.
// Ran on nvcc 13.0, which rejects the fault and compiles the repair.
// With the fault: error: return value type does not match the function type

#include <cuda_runtime.h>
#include <cstdio>

#define OP_KERNEL __global__ void
#define FOR_EACH_INDEX(i, n) \
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)

// --- faulty
template <typename T>
OP_KERNEL gather(int n, int rows, const int* index, const T* table, T* out, int* status) {
  FOR_EACH_INDEX(i, n) {
    if (index[i] < 0 || index[i] >= rows) {
      atomicExch(status, -1);
      return -1;  // error: cuda-kernel-returns
    }
    out[i] = table[index[i]];
  }
}

int main() {
  const int n = 100, rows = 8;
  int *index, *status;
  float *table, *out;
  cudaMalloc(&index, n * sizeof(int));
  cudaMalloc(&status, sizeof(int));
  cudaMalloc(&table, rows * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemset(index, 0, n * sizeof(int));
  cudaMemset(table, 0, rows * sizeof(float));
  gather<<<2, 64>>>(n, rows, index, table, out, status);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
template <typename T>
OP_KERNEL gather(int n, int rows, const int* index, const T* table, T* out, int* status) {
  FOR_EACH_INDEX(i, n) {
    if (index[i] < 0 || index[i] >= rows) {
      atomicExch(status, -1);
      return;
    }
    out[i] = table[index[i]];
  }
}

int main() {
  const int n = 100, rows = 8;
  int *index, *status;
  float *table, *out;
  cudaMalloc(&index, n * sizeof(int));
  cudaMalloc(&status, sizeof(int));
  cudaMalloc(&table, rows * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMemset(index, 0, n * sizeof(int));
  cudaMemset(table, 0, rows * sizeof(float));
  gather<<<2, 64>>>(n, rows, index, table, out, status);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
