// A thread whose weight is zero continues to the next round and skips the barrier that ends this
// one.
// Model-labelled.
// After https://github.com/tile-ai/tilelang/issues/1026

// --- faulty
#include <cuda_runtime.h>
#include <cstdio>

__global__ void weighted_rounds(const float* frames, int rounds, const float* weight, float* out) {
  __shared__ float frame[64];
  const int t = threadIdx.x;
  const float w = weight[t];
  float acc = 0.0f;
  for (int r = 0; r < rounds; ++r) {
    frame[t] = frames[r * 64 + t];
    __syncthreads();
    if (w == 0.0f) continue;
    acc += w * frame[63 - t];
    __syncthreads();  // error: cuda-divergent-barrier
  }
  out[t] = acc;
}

int main() {
  float host_weight[64];
  for (int t = 0; t < 64; ++t) host_weight[t] = t % 3;
  float *frames, *weight, *out;
  cudaMalloc(&frames, 4 * 64 * sizeof(float));
  cudaMalloc(&weight, sizeof(host_weight));
  cudaMalloc(&out, 64 * sizeof(float));
  cudaMemset(frames, 0, 4 * 64 * sizeof(float));
  cudaMemcpy(weight, host_weight, sizeof(host_weight), cudaMemcpyHostToDevice);
  weighted_rounds<<<1, 64>>>(frames, 4, weight, out);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
#include <cuda_runtime.h>
#include <cstdio>

__global__ void weighted_rounds(const float* frames, int rounds, const float* weight, float* out) {
  __shared__ float frame[64];
  const int t = threadIdx.x;
  const float w = weight[t];
  float acc = 0.0f;
  for (int r = 0; r < rounds; ++r) {
    frame[t] = frames[r * 64 + t];
    __syncthreads();
    if (w != 0.0f) acc += w * frame[63 - t];
    __syncthreads();
  }
  out[t] = acc;
}

int main() {
  float host_weight[64];
  for (int t = 0; t < 64; ++t) host_weight[t] = t % 3;
  float *frames, *weight, *out;
  cudaMalloc(&frames, 4 * 64 * sizeof(float));
  cudaMalloc(&weight, sizeof(host_weight));
  cudaMalloc(&out, 64 * sizeof(float));
  cudaMemset(frames, 0, 4 * 64 * sizeof(float));
  cudaMemcpy(weight, host_weight, sizeof(host_weight), cudaMemcpyHostToDevice);
  weighted_rounds<<<1, 64>>>(frames, 4, weight, out);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
