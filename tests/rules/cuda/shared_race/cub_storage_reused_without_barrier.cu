// Two cub block collectives use one TempStorage with no barrier between them.
// Model-labelled.
// After https://github.com/ggml-org/ggml/commit/5f0b0e890722d3a4b74900f3ad48f5f23d2da6b3

// --- faulty
#include <cub/cub.cuh>

template <int Threads, int Each>
__global__ void multiply_tiles(const float* left, const float* right, float* out) {
  using Loader = cub::BlockLoad<float, Threads, Each, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  __shared__ typename Loader::TempStorage staging;
  const size_t base = size_t(blockIdx.x) * Threads * Each;
  float a[Each], b[Each];
  Loader(staging).Load(left + base, a);
  Loader(staging).Load(right + base, b);  // error: cuda-shared-race
  float dot = 0.0f;
  for (int k = 0; k < Each; ++k) dot += a[k] * b[k];
  out[blockIdx.x * Threads + threadIdx.x] = dot;
}

void multiply(const float* left, const float* right, float* out, int tiles, cudaStream_t s) {
  multiply_tiles<128, 8><<<tiles, 128, 0, s>>>(left, right, out);
}

// --- repaired
#include <cub/cub.cuh>

template <int Threads, int Each>
__global__ void multiply_tiles(const float* left, const float* right, float* out) {
  using Loader = cub::BlockLoad<float, Threads, Each, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  __shared__ typename Loader::TempStorage staging;
  const size_t base = size_t(blockIdx.x) * Threads * Each;
  float a[Each], b[Each];
  Loader(staging).Load(left + base, a);
  __syncthreads();
  Loader(staging).Load(right + base, b);
  float dot = 0.0f;
  for (int k = 0; k < Each; ++k) dot += a[k] * b[k];
  out[blockIdx.x * Threads + threadIdx.x] = dot;
}

void multiply(const float* left, const float* right, float* out, int tiles, cudaStream_t s) {
  multiply_tiles<128, 8><<<tiles, 128, 0, s>>>(left, right, out);
}
