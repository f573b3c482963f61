// The shared array has one slot per warp, but all 32 lanes of the first warp read it.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide
// and C++ semantics.
// With the fault: compiles without warnings; expected, not run on a GPU: lanes 4 to 31 read past
// the 4-element shared array
// See https://github.com/xlite-dev/LeetCUDA/issues/409

#include <cuda_runtime.h>
#include <cstdio>

__device__ __forceinline__ float warp_sum(float v) {
  for (int d = 16; d > 0; d >>= 1) v += __shfl_xor_sync(0xffffffffu, v, d);
  return v;
}

// --- faulty
template <int THREADS>
__global__ void sum_squares(const float* x, float* out) {
  constexpr int WARPS = THREADS / 32;
  __shared__ float per_warp[WARPS];
  const int t = threadIdx.x;
  const float v = x[blockIdx.x * THREADS + t];
  const float s = warp_sum(v * v);
  if (t % 32 == 0) per_warp[t / 32] = s;
  __syncthreads();
  if (t < 32) {
    const float total = warp_sum(per_warp[t]);  // error: cuda-shared-out-of-bounds
    if (t == 0) out[blockIdx.x] = total;
  }
}

int main() {
  float *x, *out;
  cudaMalloc(&x, 2 * 128 * sizeof(float));
  cudaMalloc(&out, 2 * sizeof(float));
  cudaMemset(x, 0, 2 * 128 * sizeof(float));
  sum_squares<128><<<2, 128>>>(x, out);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
template <int THREADS>
__global__ void sum_squares(const float* x, float* out) {
  constexpr int WARPS = THREADS / 32;
  __shared__ float per_warp[WARPS];
  const int t = threadIdx.x;
  const float v = x[blockIdx.x * THREADS + t];
  const float s = warp_sum(v * v);
  if (t % 32 == 0) per_warp[t / 32] = s;
  __syncthreads();
  if (t < 32) {
    const float total = warp_sum(t < WARPS ? per_warp[t] : 0.0f);
    if (t == 0) out[blockIdx.x] = total;
  }
}

int main() {
  float *x, *out;
  cudaMalloc(&x, 2 * 128 * sizeof(float));
  cudaMalloc(&out, 2 * sizeof(float));
  cudaMemset(x, 0, 2 * 128 * sizeof(float));
  sum_squares<128><<<2, 128>>>(x, out);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
