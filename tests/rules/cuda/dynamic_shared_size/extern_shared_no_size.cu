// The kernel uses extern __shared__ memory through a helper, but the launch reserves none.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// execution configuration.
// With the fault: compiles without warnings; expected, not run on a GPU: every shared access is
// outside the zero-byte allocation
// See https://github.com/alicevision/popsift/pull/109

#include <cuda_runtime.h>
#include <cstdio>

template <class T>
__device__ T* shared_buffer() {
  extern __shared__ __align__(16) unsigned char raw[];
  return reinterpret_cast<T*>(raw);
}

template <class T>
__global__ void rotate_left(T* data) {
  T* stage = shared_buffer<T>();
  stage[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = stage[(threadIdx.x + 1) % blockDim.x];
}

// --- faulty
int main() {
  const int n = 96;
  double* data;
  cudaMalloc(&data, n * sizeof(double));
  cudaMemset(data, 0, n * sizeof(double));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  rotate_left<<<1, n, 0, stream>>>(data);  // error: cuda-dynamic-shared-size
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
int main() {
  const int n = 96;
  double* data;
  cudaMalloc(&data, n * sizeof(double));
  cudaMemset(data, 0, n * sizeof(double));
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  rotate_left<<<1, n, n * sizeof(double), stream>>>(data);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
