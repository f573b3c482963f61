// No guard is needed when the size divides evenly or the buffer is padded to the grid; a clamp is
// also a guard.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide
// and C++ semantics.
// Result: compiles without warnings

// --- valid
#include <cuda_runtime.h>
#include <cstdio>

__global__ void fill(float* x, float value) { x[blockIdx.x * blockDim.x + threadIdx.x] = value; }

__global__ void pad_with_edge(const float* in, int n, float* padded) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  padded[i] = in[min(i, n - 1)];
}

int main() {
  const int threads = 64;
  const int even = 256, odd = 200;
  const int blocks = (odd + threads - 1) / threads;
  float *a, *b, *padded;
  cudaMalloc(&a, even * sizeof(float));
  cudaMalloc(&b, odd * sizeof(float));
  cudaMalloc(&padded, blocks * threads * sizeof(float));
  fill<<<(even + threads - 1) / threads, threads>>>(a, 1.0);
  cudaMemcpy(b, a, odd * sizeof(float), cudaMemcpyDeviceToDevice);
  pad_with_edge<<<blocks, threads>>>(b, odd, padded);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
