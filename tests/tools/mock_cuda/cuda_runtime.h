// As much of CUDA as a harness needs for kernels without barriers. See bin/nvcc.
#pragma once

#include <cstdlib>
#include <cstring>

#define __global__
#define __device__

struct dim3 {
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  unsigned count() const { return x * y * z; }
  dim3 at(unsigned flat) const { return {flat % x, flat / x % y, flat / x / y}; }
  unsigned x, y, z;
};
inline dim3 gridDim, blockDim, blockIdx, threadIdx;

enum cudaError_t { cudaSuccess };
enum { cudaMemcpyHostToDevice };

inline const char* cudaGetErrorString(cudaError_t) { return "no error"; }
inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
inline cudaError_t cudaGetDeviceCount(int* count) { return *count = 1, cudaSuccess; }
inline cudaError_t cudaMalloc(void** memory, std::size_t bytes) {
  return *memory = std::malloc(bytes), cudaSuccess;
}
inline cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, int) {
  return std::memcpy(to, from, bytes), cudaSuccess;
}
template <class Word, class Value>
Word atomicCAS(Word* word, Value expected, Value wanted) {
  return __sync_val_compare_and_swap(word, expected, wanted);
}

template <class Kernel>
auto on_grid(Kernel kernel, dim3 grid, dim3 block, std::size_t = 0) {
  return [=](auto... arguments) {
    gridDim = grid;
    blockDim = block;
    for (unsigned flat = 0; flat < grid.count() * block.count(); ++flat) {
      blockIdx = grid.at(flat / block.count());
      threadIdx = block.at(flat % block.count());
      kernel(arguments...);
    }
  };
}
