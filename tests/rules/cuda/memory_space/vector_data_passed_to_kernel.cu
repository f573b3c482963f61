// The filter taps are uploaded, but the launch passes the std::vector's own storage.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide
// and C++ semantics.
// With the fault: compiles without warnings; expected, not run on a GPU: cudaErrorIllegalAddress on
// systems where the GPU cannot access pageable host memory

#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

__global__ void fir(const float* in, const float* taps, int ntaps, float* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + ntaps > n) return;
  float acc = 0.0f;
  for (int k = 0; k < ntaps; ++k) acc += taps[k] * in[i + k];
  out[i] = acc;
}

// --- faulty
int main() {
  const int n = 256, ntaps = 3;
  const std::vector<float> taps{0.25f, 0.5f, 0.25f};
  float *in, *out, *gpu_taps;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMalloc(&gpu_taps, ntaps * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  cudaMemcpy(gpu_taps, taps.data(), ntaps * sizeof(float), cudaMemcpyHostToDevice);
  fir<<<2, 128>>>(in, taps.data(), ntaps, out, n);  // warning: cuda-memory-space
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
int main() {
  const int n = 256, ntaps = 3;
  const std::vector<float> taps{0.25f, 0.5f, 0.25f};
  float *in, *out, *gpu_taps;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  cudaMalloc(&gpu_taps, ntaps * sizeof(float));
  cudaMemset(in, 0, n * sizeof(float));
  cudaMemcpy(gpu_taps, taps.data(), ntaps * sizeof(float), cudaMemcpyHostToDevice);
  fir<<<2, 128>>>(in, gpu_taps, ntaps, out, n);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
