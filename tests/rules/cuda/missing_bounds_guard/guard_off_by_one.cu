// The guard tests token > tokens, so the first surplus thread still reads and writes one row too
// far.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide
// and C++ semantics.
// With the fault: compiles without warnings; expected, not run on a GPU: the thread with token ==
// 50 accesses memory past both allocations

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty
__global__ void row_means(const float* x, float* mean, int tokens, int width) {
  const int token = blockIdx.x * blockDim.x + threadIdx.x;
  if (token > tokens) return;
  float sum = 0.0f;
  for (int c = 0; c < width; ++c) sum += x[token * width + c];  // warning: cuda-missing-bounds-guard
  mean[token] = sum / width;
}

int main() {
  const int tokens = 50, width = 8, threads = 32;
  float *x, *mean;
  cudaMalloc(&x, tokens * width * sizeof(float));
  cudaMalloc(&mean, tokens * sizeof(float));
  cudaMemset(x, 0, tokens * width * sizeof(float));
  row_means<<<(tokens + threads - 1) / threads, threads>>>(x, mean, tokens, width);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void row_means(const float* x, float* mean, int tokens, int width) {
  const int token = blockIdx.x * blockDim.x + threadIdx.x;
  if (token >= tokens) return;
  float sum = 0.0f;
  for (int c = 0; c < width; ++c) sum += x[token * width + c];
  mean[token] = sum / width;
}

int main() {
  const int tokens = 50, width = 8, threads = 32;
  float *x, *mean;
  cudaMalloc(&x, tokens * width * sizeof(float));
  cudaMalloc(&mean, tokens * sizeof(float));
  cudaMemset(x, 0, tokens * width * sizeof(float));
  row_means<<<(tokens + threads - 1) / threads, threads>>>(x, mean, tokens, width);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
