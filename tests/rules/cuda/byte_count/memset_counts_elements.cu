// cudaMemset is given the number of bins, so only a quarter of the histogram is cleared.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA runtime reference,
// memory management.
// With the fault: compiles without warnings; expected, not run on a GPU: bins 64 to 255 start from
// whatever the allocation held
// See https://github.com/jkjung-avt/tensorrt_demos/pull/185

#include <cuda_runtime.h>
#include <cstdio>

constexpr int kBins = 256;

__global__ void histogram(const unsigned char* pixels, int n, unsigned* bins) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[pixels[i]], 1u);
}

// --- faulty
int main() {
  const int n = 640;
  unsigned char* pixels;
  unsigned* bins;
  cudaMalloc(&pixels, n);
  cudaMemset(pixels, 200, n);
  cudaMalloc(&bins, kBins * sizeof(unsigned));
  cudaMemset(bins, 0, kBins);  // warning: cuda-byte-count
  histogram<<<(n + 127) / 128, 128>>>(pixels, n, bins);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
int main() {
  const int n = 640;
  unsigned char* pixels;
  unsigned* bins;
  cudaMalloc(&pixels, n);
  cudaMemset(pixels, 200, n);
  cudaMalloc(&bins, kBins * sizeof(unsigned));
  cudaMemset(bins, 0, kBins * sizeof(unsigned));
  histogram<<<(n + 127) / 128, 128>>>(pixels, n, bins);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
