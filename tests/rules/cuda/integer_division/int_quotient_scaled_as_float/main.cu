// A device helper divides two ints and at once multiplies the quotient by a float.
// Model-labelled.
// After
// https://github.com/facebookresearch/pytorch3d/commit/13429640d3dfcdf20dc3645d74b621f5fb4faee5

// --- faulty
#include <cuda_runtime.h>

__device__ inline float half_extent(int side, int other_side) {
  float extent = 1.0f;
  if (side > other_side) extent = (side / other_side) * extent;  // note: cuda-integer-division
  return extent;
}

__global__ void column_centres(float* centres, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < width) centres[x] = half_extent(width, height) * ((2 * x + 1.0f) / width - 1.0f);
}

void centres_of(float* centres, int width, int height) {
  column_centres<<<(width + 63) / 64, 64>>>(centres, width, height);
}

// --- repaired
#include <cuda_runtime.h>

__device__ inline float half_extent(int side, int other_side) {
  float extent = 1.0f;
  if (side > other_side) extent = side * extent / other_side;
  return extent;
}

__global__ void column_centres(float* centres, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < width) centres[x] = half_extent(width, height) * ((2 * x + 1.0f) / width - 1.0f);
}

void centres_of(float* centres, int width, int height) {
  column_centres<<<(width + 63) / 64, 64>>>(centres, width, height);
}
