// A ballot-derived mask, a full mask under a per-warp condition and a same-value flag store are all
// fine.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// warp shuffle functions.
// Result: compiles without warnings

// --- valid
#include <cuda_runtime.h>
#include <cstdio>

__global__ void classify(const int* x, int n, int* leaders, int* any_negative) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int lane = threadIdx.x & 31, warp = threadIdx.x >> 5;
  const unsigned live = __ballot_sync(0xffffffffu, i < n);
  int first = 0;
  if (i < n) {
    first = __shfl_sync(live, x[i], 0);
    if (x[i] < 0) *any_negative = 1;
  }
  if (warp == 0) {
    const int nonzero = __any_sync(0xffffffffu, first != 0);
    if (lane == 0) leaders[blockIdx.x] = nonzero;
  }
}

int main() {
  const int n = 100, blocks = (n + 63) / 64;
  int *x, *leaders, *flag;
  cudaMalloc(&x, n * sizeof(int));
  cudaMalloc(&leaders, blocks * sizeof(int));
  cudaMalloc(&flag, sizeof(int));
  cudaMemset(x, 0, n * sizeof(int));
  cudaMemset(flag, 0, sizeof(int));
  classify<<<blocks, 64>>>(x, n, leaders, flag);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
