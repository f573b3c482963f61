// A size_t stride is narrowed to int with no check, and the kernel multiplies it by a block index
// in 32 bits to move a pointer.
// Model-labelled.
// After https://github.com/ggml-org/ggml/commit/6d2504d59116e9f97703cc37e810a412a3990b7b

// --- faulty
#include <cuda_runtime.h>
#include <cstdint>

struct Volume {
  const float* values;
  int64_t shape[3];
  size_t step_bytes[3];
};

static __global__ void first_of_rows(const float* values, float* out, int row_step, int plane_step) {
  const int row = blockIdx.x, plane = blockIdx.y;
  values += plane * plane_step + row * row_step;  // note: cuda-narrow-offset
  out[(size_t(plane) * gridDim.x + row) * 32 + threadIdx.x] = values[threadIdx.x];
}

void heads(const Volume* v, float* out, cudaStream_t stream) {
  const int row_step = v->step_bytes[1] / sizeof(float);
  const int plane_step = v->step_bytes[2] / sizeof(float);
  if (v->shape[2] > 65535) return;
  first_of_rows<<<dim3(v->shape[1], v->shape[2]), 32, 0, stream>>>(v->values, out, row_step, plane_step);
}

// --- repaired
#include <cuda_runtime.h>
#include <cstdint>

struct Volume {
  const float* values;
  int64_t shape[3];
  size_t step_bytes[3];
};

static __global__ void first_of_rows(const float* values, float* out, int64_t row_step, int64_t plane_step) {
  const int row = blockIdx.x, plane = blockIdx.y;
  values += plane * plane_step + row * row_step;
  out[(size_t(plane) * gridDim.x + row) * 32 + threadIdx.x] = values[threadIdx.x];
}

void heads(const Volume* v, float* out, cudaStream_t stream) {
  const int64_t row_step = v->step_bytes[1] / sizeof(float);
  const int64_t plane_step = v->step_bytes[2] / sizeof(float);
  if (v->shape[2] > 65535) return;
  first_of_rows<<<dim3(v->shape[1], v->shape[2]), 32, 0, stream>>>(v->values, out, row_step, plane_step);
}
