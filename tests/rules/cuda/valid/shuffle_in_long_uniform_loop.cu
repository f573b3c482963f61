// All loops have constant bounds, so every lane makes every shuffle; a branch on lane 0 holds only
// arithmetic.
// Model-labelled: CUDA, by reading.

// --- valid
#include <cuda_runtime.h>

constexpr int kWarps = 8, kRows = 4, kTerms = 16, kChunk = kTerms / 4;

__device__ float warp_total(float v) {
  for (int d = 16; d > 0; d >>= 1) v += __shfl_xor_sync(0xffffffff, v, d, 32);
  return v;
}

// All loops have constant bounds, so every lane makes every shuffle and meets every barrier.
__global__ void weigh(const float* x, const float* w, float* out) {
  __shared__ float weights[kChunk];
  const int lane = threadIdx.x, warp = threadIdx.y, tid = warp * 32 + lane;
  float total[kRows] = {};
  for (int first = 0; first < kTerms; first += kChunk) {
    if (tid < kChunk) weights[tid] = w[first + tid];
    __syncthreads();
    for (int t = 0; t < kChunk; ++t) {
      const float weight = weights[t];
      for (int r = 0; r < kRows; ++r) {
        float v = x[(r * kTerms + first + t) * 256 + tid];
        v = v * weight + 1.0f;
        float s = warp_total(v);
        if (lane == 0) {
          s = s > 0.0f ? s : 0.0f;
          total[r] += weight * s;
        }
      }
    }
    __syncthreads();
  }
  if (lane == 0)
    for (int r = 0; r < kRows; ++r) out[warp * kRows + r] = total[r];
}

void launch(const float* x, const float* w, float* out) { weigh<<<1, dim3(32, kWarps)>>>(x, w, out); }
