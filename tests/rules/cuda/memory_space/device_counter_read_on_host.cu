// The host dereferences a pointer that came from cudaMalloc.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide
// and C++ semantics.
// With the fault: compiles without warnings; expected, not run on a GPU: segmentation fault on the
// host
// See https://github.com/ComputationalRadiationPhysics/picongpu/pull/4029

#include <cuda_runtime.h>
#include <cstdio>

__global__ void count_zeros(const int* x, int n, unsigned* zeros) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && x[i] == 0) atomicAdd(zeros, 1u);
}

// --- faulty
unsigned zeros_in(const int* x, int n) {
  unsigned* counter = nullptr;
  cudaMalloc(reinterpret_cast<void**>(&counter), sizeof(unsigned));
  cudaMemset(counter, 0, sizeof(unsigned));
  count_zeros<<<(n + 63) / 64, 64>>>(x, n, counter);
  cudaDeviceSynchronize();
  const unsigned result = *counter;  // error: cuda-memory-space
  cudaFree(counter);
  return result;
}

int main() {
  int* x;
  cudaMalloc(&x, 100 * sizeof(int));
  cudaMemset(x, 0, 100 * sizeof(int));
  return zeros_in(x, 100) == 100 ? 0 : 1;
}

// --- repaired
unsigned zeros_in(const int* x, int n) {
  unsigned* counter = nullptr;
  cudaMalloc(reinterpret_cast<void**>(&counter), sizeof(unsigned));
  cudaMemset(counter, 0, sizeof(unsigned));
  count_zeros<<<(n + 63) / 64, 64>>>(x, n, counter);
  cudaDeviceSynchronize();
  unsigned result = 0;
  cudaMemcpy(&result, counter, sizeof result, cudaMemcpyDeviceToHost);
  cudaFree(counter);
  return result;
}

int main() {
  int* x;
  cudaMalloc(&x, 100 * sizeof(int));
  cudaMemset(x, 0, 100 * sizeof(int));
  return zeros_in(x, 100) == 100 ? 0 : 1;
}
