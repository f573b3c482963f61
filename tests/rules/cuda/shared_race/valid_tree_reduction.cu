// A tree reduction with a template-guarded step, a grid-stride load and a shuffle tail has no race
// and no divergent barrier.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// block synchronization functions.
// Result: compiles without warnings

// --- valid
#include <cuda_runtime.h>
#include <cstdio>

template <unsigned BLOCK>
__global__ void reduce(const float* __restrict__ in, float* __restrict__ out, unsigned n) {
  extern __shared__ float s[];
  const unsigned tid = threadIdx.x;
  s[tid] = 0.0f;
  for (unsigned i = blockIdx.x * BLOCK + tid; i < n; i += BLOCK * gridDim.x) s[tid] += in[i];
  __syncthreads();
  if (BLOCK >= 512) {
    if (tid < 256) s[tid] += s[tid + 256];
    __syncthreads();
  }
  for (unsigned half = (BLOCK >= 512 ? 256 : BLOCK) / 2; half >= 32; half >>= 1) {
    if (tid < half) s[tid] += s[tid + half];
    __syncthreads();
  }
  if (tid < 32) {
    float v = s[tid];
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffffu, v, d);
    if (tid == 0) out[blockIdx.x] = v;
  }
}

int main() {
  const unsigned n = 1000;
  float *in, *out;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, 2 * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  reduce<128><<<2, 128, 128 * sizeof(float)>>>(in, out, n);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
