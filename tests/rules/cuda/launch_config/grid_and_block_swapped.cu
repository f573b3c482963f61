// The block count, 4096, is passed as the block size.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// limits per compute capability.
// With the fault: compiles without warnings; expected, not run on a GPU: the launch fails with
// cudaErrorInvalidConfiguration and the kernel never runs
// See https://github.com/llvm/llvm-project/pull/83648

#include <cuda_runtime.h>
#include <cstdio>

__global__ void iota(int* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}

// --- faulty
int main() {
  const int n = 1 << 20;
  int* out;
  cudaMalloc(&out, n * sizeof(int));
  const int threads = 256;
  const int blocks = (n + threads - 1) / threads;
  iota<<<threads, blocks>>>(out, n);  // error: cuda-launch-config
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
int main() {
  const int n = 1 << 20;
  int* out;
  cudaMalloc(&out, n * sizeof(int));
  const int threads = 256;
  const int blocks = (n + threads - 1) / threads;
  iota<<<blocks, threads>>>(out, n);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
