// A helper that calls __syncthreads() is entered by the first warp only.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// block synchronization functions.
// With the fault: compiles without warnings; expected, not run on a GPU: undefined behaviour: a
// barrier under a condition that differs across the block may hang or give wrong results
// See https://github.com/victorprad/InfiniTAM/issues/75

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty
__device__ void fold_last_warp(float* s, int lane) {
  for (int step = 32; step > 0; step /= 2) {
    if (lane < step) s[lane] = fmaxf(s[lane], s[lane + step]);
    __syncthreads();  // error: cuda-divergent-barrier
  }
}

__global__ void normalise_rows(float* rows) {
  __shared__ float peak[64];
  float* row = rows + blockIdx.x * 64;
  const int t = threadIdx.x;
  peak[t] = fabsf(row[t]);
  __syncthreads();
  if (t < 32) fold_last_warp(peak, t);
  __syncthreads();
  if (peak[0] > 0.0f) row[t] /= peak[0];
}

int main() {
  float* rows;
  cudaMalloc(&rows, 3 * 64 * sizeof(float));
  cudaMemset(rows, 0, 3 * 64 * sizeof(float));
  normalise_rows<<<3, 64>>>(rows);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__device__ void fold_last_warp(float* s, int lane) {
  for (int step = 32; step > 0; step /= 2) {
    if (lane < step) s[lane] = fmaxf(s[lane], s[lane + step]);
    __syncwarp();
  }
}

__global__ void normalise_rows(float* rows) {
  __shared__ float peak[64];
  float* row = rows + blockIdx.x * 64;
  const int t = threadIdx.x;
  peak[t] = fabsf(row[t]);
  __syncthreads();
  if (t < 32) fold_last_warp(peak, t);
  __syncthreads();
  if (peak[0] > 0.0f) row[t] /= peak[0];
}

int main() {
  float* rows;
  cudaMalloc(&rows, 3 * 64 * sizeof(float));
  cudaMemset(rows, 0, 3 * 64 * sizeof(float));
  normalise_rows<<<3, 64>>>(rows);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
