// A free row count is the grid's y extent, with no clamp or check, and the kernel does not stride
// along y.
// Model-labelled.
// After https://github.com/ggml-org/ggml/commit/d71b15e288d66f1605c3d64ff145358e4f15c024

// --- faulty
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdint>

struct Matrix {
  float* values;
  int64_t shape[2];
};

static __global__ void scale_rows(float* values, const float* gains, int64_t cols, int64_t rows) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col >= cols) return;
  const int64_t row = blockIdx.y;
  values[row * cols + col] *= gains[row];
}

void scale(Matrix* m, const float* gains, cudaStream_t stream) {
  const int64_t cols = m->shape[0], rows = m->shape[1];
  const dim3 grid((cols + 255) / 256, rows, 1);
  scale_rows<<<grid, 256, 0, stream>>>(m->values, gains, cols, rows);  // note: cuda-grid-limit
}

// --- repaired
#include <cuda_runtime.h>
#include <algorithm>
#include <cstdint>

struct Matrix {
  float* values;
  int64_t shape[2];
};

static __global__ void scale_rows(float* values, const float* gains, int64_t cols, int64_t rows) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col >= cols) return;
  for (int64_t row = blockIdx.y; row < rows; row += gridDim.y) values[row * cols + col] *= gains[row];
}

void scale(Matrix* m, const float* gains, cudaStream_t stream) {
  const int64_t cols = m->shape[0], rows = m->shape[1];
  const dim3 grid((cols + 255) / 256, std::min<int64_t>(rows, 65535), 1);
  scale_rows<<<grid, 256, 0, stream>>>(m->values, gains, cols, rows);
}
