// row * width is computed in int and only then stored in int64_t; the table has 3 billion elements.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide
// and C++ semantics.
// With the fault: compiles without warnings; expected, not run on a GPU: from row 262144 on the
// product overflows and the kernel writes outside the table
// See https://github.com/microsoft/onnxruntime/issues/28107

#include <cuda_runtime.h>
#include <cstdio>
#include <cstdint>

// --- faulty
__global__ void clear_rows(int8_t* table, int rows, int width) {
  const int row = blockIdx.x;
  if (row >= rows) return;
  const int64_t start = row * width;  // warning: cuda-index-overflow
  for (int c = threadIdx.x; c < width; c += blockDim.x) table[start + c] = 0;
}

int main() {
  constexpr int rows = 370000, width = 8192;
  int8_t* table;
  if (cudaMalloc(&table, static_cast<size_t>(rows) * width) != cudaSuccess) return 1;
  clear_rows<<<rows, 256>>>(table, rows, width);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void clear_rows(int8_t* table, int rows, int width) {
  const int row = blockIdx.x;
  if (row >= rows) return;
  const int64_t start = static_cast<int64_t>(row) * width;
  for (int c = threadIdx.x; c < width; c += blockDim.x) table[start + c] = 0;
}

int main() {
  constexpr int rows = 370000, width = 8192;
  int8_t* table;
  if (cudaMalloc(&table, static_cast<size_t>(rows) * width) != cudaSuccess) return 1;
  clear_rows<<<rows, 256>>>(table, rows, width);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
