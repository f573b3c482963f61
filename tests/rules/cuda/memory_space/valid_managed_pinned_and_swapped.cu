// Managed and pinned memory work on both sides; pointer arithmetic, swapping and cudaMemcpyDefault
// touch no device data on the host.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide
// and C++ semantics.
// Result: compiles without warnings

// --- valid
#include <cuda_runtime.h>
#include <cstdio>
#include <utility>

__global__ void increment(const int* in, int* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] + 1;
}

int main() {
  const int n = 64;
  const size_t bytes = n * sizeof(int);
  int *d_managed, *h_pinned, *front, *back;
  cudaMallocManaged(&d_managed, bytes);
  cudaMallocHost(&h_pinned, bytes);
  cudaMalloc(&front, bytes);
  cudaMalloc(&back, bytes);
  for (int i = 0; i < n; ++i) h_pinned[i] = i;
  increment<<<1, n>>>(h_pinned, front, n);
  for (int step = 0; step < 3; ++step) {
    increment<<<1, n>>>(front, back, n);
    std::swap(front, back);
  }
  increment<<<1, n / 2>>>(&front[n / 2], d_managed, n / 2);
  cudaMemcpy(h_pinned, front, n * sizeof(front[0]), cudaMemcpyDefault);
  cudaDeviceSynchronize();
  return d_managed[0] == h_pinned[n / 2] + 1 ? 0 : 1;
}
