// Surplus threads exit before the barrier, which waits only for non-exited threads, and nobody
// reads their slots.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// block synchronization functions.
// Result: compiles without warnings

// --- valid
#include <cuda_runtime.h>
#include <cstdio>

__global__ void backward_difference(const float* x, float* d, int n) {
  __shared__ float tile[64];
  const int t = threadIdx.x;
  const int i = blockIdx.x * 64 + t;
  if (i >= n) return;
  tile[t] = x[i];
  __syncthreads();
  const float left = t > 0 ? tile[t - 1] : (i > 0 ? x[i - 1] : 0.0f);
  d[i] = tile[t] - left;
}

int main() {
  const int n = 150;
  float *x, *d;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&d, n * sizeof(float));
  cudaMemset(x, 0, n * sizeof(float));
  backward_difference<<<(n + 63) / 64, 64>>>(x, d, n);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
