// Unsuffixed literals turn a float kernel's inner loop into double arithmetic whose result is
// rounded back to float.
// Ran on nvcc 13.0, compiled and linked; PTX inspected.
// With the fault: compiles without warnings; 18 lines of its PTX use f64, none in the repaired twin
// See https://github.com/ccsb-scripps/AutoDock-GPU/pull/123

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty
__global__ void relax(float* state, const float* target, int n, int sweeps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float s = state[i];
  for (int k = 0; k < sweeps; ++k) {
    s = 0.9 * s + 0.1 * target[i];  // note: cuda-double-promotion
  }
  state[i] = s;
}

int main() {
  const int n = 200;
  float *state, *target;
  cudaMalloc(&state, n * sizeof(float));
  cudaMalloc(&target, n * sizeof(float));
  cudaMemset(state, 0, n * sizeof(float));
  cudaMemset(target, 0, n * sizeof(float));
  relax<<<(n + 63) / 64, 64>>>(state, target, n, 50);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void relax(float* state, const float* target, int n, int sweeps) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float s = state[i];
  for (int k = 0; k < sweeps; ++k) {
    s = 0.9f * s + 0.1f * target[i];
  }
  state[i] = s;
}

int main() {
  const int n = 200;
  float *state, *target;
  cudaMalloc(&state, n * sizeof(float));
  cudaMalloc(&target, n * sizeof(float));
  cudaMemset(state, 0, n * sizeof(float));
  cudaMemset(target, 0, n * sizeof(float));
  relax<<<(n + 63) / 64, 64>>>(state, target, n, 50);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
