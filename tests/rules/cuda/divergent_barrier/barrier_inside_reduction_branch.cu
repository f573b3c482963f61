// The tree reduction's barrier is inside the branch that only the lower threads take.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// block synchronization functions.
// With the fault: compiles without warnings; expected, not run on a GPU: undefined behaviour: a
// barrier under a condition that differs across the block may hang or give wrong results
// See https://github.com/acts-project/acts/pull/307

#include <cuda_runtime.h>
#include <cstdio>

constexpr int kBlock = 128;

// --- faulty
__global__ void block_sums(const float* in, float* out, int n) {
  __shared__ float partial[kBlock];
  const int tid = threadIdx.x;
  const int i = blockIdx.x * kBlock + tid;
  partial[tid] = i < n ? in[i] : 0.0f;
  __syncthreads();
  for (int half = kBlock / 2; half > 0; half >>= 1) {
    if (tid < half) {
      partial[tid] += partial[tid + half];
      __syncthreads();  // error: cuda-divergent-barrier
    }
  }
  __syncthreads();
  if (tid == 0) out[blockIdx.x] = partial[0];
}

int main() {
  const int n = 300, blocks = (n + kBlock - 1) / kBlock;
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, blocks * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  block_sums<<<blocks, kBlock>>>(in, out, n);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void block_sums(const float* in, float* out, int n) {
  __shared__ float partial[kBlock];
  const int tid = threadIdx.x;
  const int i = blockIdx.x * kBlock + tid;
  partial[tid] = i < n ? in[i] : 0.0f;
  __syncthreads();
  for (int half = kBlock / 2; half > 0; half >>= 1) {
    if (tid < half) {
      partial[tid] += partial[tid + half];
    }
    __syncthreads();
  }
  __syncthreads();
  if (tid == 0) out[blockIdx.x] = partial[0];
}

int main() {
  const int n = 300, blocks = (n + kBlock - 1) / kBlock;
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, blocks * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  block_sums<<<blocks, kBlock>>>(in, out, n);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
