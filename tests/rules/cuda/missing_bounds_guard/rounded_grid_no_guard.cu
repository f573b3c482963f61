// The grid is rounded up by a helper, and the kernel never compares its index with the length.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide
// and C++ semantics.
// With the fault: compiles without warnings; expected, not run on a GPU: threads 1000 to 1023
// access memory past the allocation
// See https://github.com/numba/numba/issues/7284

#include <cuda_runtime.h>
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call)                                               \
  do {                                                                 \
    const cudaError_t status_ = (call);                                \
    if (status_ != cudaSuccess) {                                      \
      std::fprintf(stderr, "%s\n", cudaGetErrorString(status_));       \
      std::exit(1);                                                    \
    }                                                                  \
  } while (0)

static int ceil_div(int a, int b) { return (a + b - 1) / b; }

// --- faulty
__global__ void add_bias(float* x, float bias) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] += bias;  // warning: cuda-missing-bounds-guard
}

void launch_add_bias(float* x, float bias, int n) {
  const int threads = 256;
  add_bias<<<ceil_div(n, threads), threads>>>(x, bias);
  CUDA_CHECK(cudaGetLastError());
}

int main() {
  const int n = 1000;
  float* x;
  CUDA_CHECK(cudaMalloc(&x, n * sizeof(float)));
  CUDA_CHECK(cudaMemset(x, 0, n * sizeof(float)));
  launch_add_bias(x, 1.0f, n);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void add_bias(float* x, float bias, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  x[i] += bias;
}

void launch_add_bias(float* x, float bias, int n) {
  const int threads = 256;
  add_bias<<<ceil_div(n, threads), threads>>>(x, bias, n);
  CUDA_CHECK(cudaGetLastError());
}

int main() {
  const int n = 1000;
  float* x;
  CUDA_CHECK(cudaMalloc(&x, n * sizeof(float)));
  CUDA_CHECK(cudaMemset(x, 0, n * sizeof(float)));
  launch_add_bias(x, 1.0f, n);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
