// Only eight lanes enter the branch, yet the shuffle names all 32 while the rest wait at a barrier.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// warp shuffle functions.
// With the fault: compiles without warnings; expected, not run on a GPU: undefined behaviour: lanes
// named in the mask never execute the shuffle, so the warp may hang

#include <cuda_runtime.h>
#include <cstdio>

#define FULL_MASK 0xffffffffu

// --- faulty
__global__ void subtract_head_sum(float* x) {
  __shared__ float head;
  const int t = threadIdx.x;
  const float mine = x[t];
  if (t < 8) {
    float v = mine;
    for (int d = 4; d > 0; d /= 2) v += __shfl_xor_sync(FULL_MASK, v, d);  // error: cuda-warp-mask
    if (t == 0) head = v;
  }
  __syncthreads();
  x[t] = mine - head;
}

int main() {
  float* x;
  cudaMalloc(&x, 64 * sizeof(float));
  cudaMemset(x, 0, 64 * sizeof(float));
  subtract_head_sum<<<1, 64>>>(x);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void subtract_head_sum(float* x) {
  __shared__ float head;
  const int t = threadIdx.x;
  const float mine = x[t];
  if (t < 8) {
    float v = mine;
    for (int d = 4; d > 0; d /= 2) v += __shfl_xor_sync(0xffu, v, d);
    if (t == 0) head = v;
  }
  __syncthreads();
  x[t] = mine - head;
}

int main() {
  float* x;
  cudaMalloc(&x, 64 * sizeof(float));
  cudaMemset(x, 0, 64 * sizeof(float));
  subtract_head_sum<<<1, 64>>>(x);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
