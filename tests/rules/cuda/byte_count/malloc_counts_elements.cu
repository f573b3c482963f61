// A pinned buffer of n doubles is allocated with n bytes.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA runtime reference,
// memory management.
// With the fault: compiles without warnings; expected, not run on a GPU: the fill loop writes 8
// times as many bytes as were allocated
// See https://github.com/llnl/Elemental/pull/36

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty [no kernel]
template <typename T>
T* pinned_ramp(size_t count) {
  T* buffer = nullptr;
  cudaMallocHost(&buffer, count);  // warning: cuda-byte-count
  for (size_t i = 0; i < count; ++i) buffer[i] = static_cast<T>(i);
  return buffer;
}

int main() {
  double* ramp = pinned_ramp<double>(4096);
  std::printf("%g\n", ramp[10]);
  cudaFreeHost(ramp);
  return 0;
}

// --- repaired [no kernel]
template <typename T>
T* pinned_ramp(size_t count) {
  T* buffer = nullptr;
  cudaMallocHost(&buffer, count * sizeof(T));
  for (size_t i = 0; i < count; ++i) buffer[i] = static_cast<T>(i);
  return buffer;
}

int main() {
  double* ramp = pinned_ramp<double>(4096);
  std::printf("%g\n", ramp[10]);
  cudaFreeHost(ramp);
  return 0;
}
