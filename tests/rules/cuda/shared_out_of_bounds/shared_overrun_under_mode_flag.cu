// A shared array of two values a thread is filled with a stride of three, in the arm that a free
// mode argument selects.
// Model-labelled.
// After https://github.com/open-mmlab/mmcv/commit/30057a61132e64978eb83e660b31d1841e8a8fec

// --- faulty
#include <cuda_runtime.h>

constexpr int kGroup = 64;

__global__ void neighbour_products(int count, const float* points, float* out, int mode) {
  __shared__ float staged[kGroup * 2];
  const int me = blockIdx.x * kGroup + threadIdx.x;
  if (mode == 1) {
    if (me < count) staged[threadIdx.x * 3] = points[me * 3];  // error: cuda-shared-out-of-bounds
  } else {
    if (me < count) staged[threadIdx.x * 2] = points[me * 2];
  }
  __syncthreads();
  if (me < count) out[me] = staged[0] * staged[threadIdx.x * 2];
}

void products(int count, const float* points, float* out, int mode) {
  neighbour_products<<<(count + kGroup - 1) / kGroup, kGroup>>>(count, points, out, mode);
}

// --- repaired
#include <cuda_runtime.h>

constexpr int kGroup = 64;

__global__ void neighbour_products(int count, const float* points, float* out, int mode) {
  __shared__ float staged[kGroup * 2];
  const int me = blockIdx.x * kGroup + threadIdx.x;
  if (mode == 1) {
    if (me < count) staged[threadIdx.x * 2] = points[me * 3];
  } else {
    if (me < count) staged[threadIdx.x * 2] = points[me * 2];
  }
  __syncthreads();
  if (me < count) out[me] = staged[0] * staged[threadIdx.x * 2];
}

void products(int count, const float* points, float* out, int mode) {
  neighbour_products<<<(count + kGroup - 1) / kGroup, kGroup>>>(count, points, out, mode);
}
