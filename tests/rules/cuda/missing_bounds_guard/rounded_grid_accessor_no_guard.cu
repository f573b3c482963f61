// The grid is rounded up along two axes, and the kernel stores through a torch accessor without
// comparing either index.
// Model-labelled.
// After https://github.com/open-mmlab/mmcv/commit/b0646e0ec99676d2123d99627e999ba1bcac1bd2

// --- faulty
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>

template <class scalar_t>
__global__ void pool_depth(const torch::PackedTensorAccessor32<scalar_t, 3, torch::RestrictPtrTraits> in,
                           torch::PackedTensorAccessor32<scalar_t, 2, torch::RestrictPtrTraits> out, int step) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.z * blockDim.z + threadIdx.z;
  scalar_t sum = 0;
  if (row * step < in.size(0) && col * step < in.size(1))
    for (int d = threadIdx.x; d < in.size(2); d += 32) sum += in[row * step][col * step][d];
  for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(0xffffffff, sum, d);
  if (threadIdx.x == 0) out[row][col] = sum;  // warning: cuda-missing-bounds-guard
}

void pool(torch::Tensor in, torch::Tensor out, int step) {
  const int rows = (in.size(0) - 1) / step + 1, cols = (in.size(1) - 1) / step + 1;
  const dim3 block(32, 4, 4), grid(1, (rows + 3) >> 2, (cols + 3) >> 2);
  AT_DISPATCH_FLOATING_TYPES(in.scalar_type(), "pool_depth", ([&] {
    pool_depth<scalar_t><<<grid, block, 0, at::cuda::getCurrentCUDAStream()>>>(
        in.packed_accessor32<scalar_t, 3, torch::RestrictPtrTraits>(),
        out.packed_accessor32<scalar_t, 2, torch::RestrictPtrTraits>(), step);
  }));
}

// --- repaired
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>

template <class scalar_t>
__global__ void pool_depth(const torch::PackedTensorAccessor32<scalar_t, 3, torch::RestrictPtrTraits> in,
                           torch::PackedTensorAccessor32<scalar_t, 2, torch::RestrictPtrTraits> out, int step,
                           int rows, int cols) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.z * blockDim.z + threadIdx.z;
  if (row >= rows || col >= cols) return;
  scalar_t sum = 0;
  if (row * step < in.size(0) && col * step < in.size(1))
    for (int d = threadIdx.x; d < in.size(2); d += 32) sum += in[row * step][col * step][d];
  for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(0xffffffff, sum, d);
  if (threadIdx.x == 0) out[row][col] = sum;
}

void pool(torch::Tensor in, torch::Tensor out, int step) {
  const int rows = (in.size(0) - 1) / step + 1, cols = (in.size(1) - 1) / step + 1;
  const dim3 block(32, 4, 4), grid(1, (rows + 3) >> 2, (cols + 3) >> 2);
  AT_DISPATCH_FLOATING_TYPES(in.scalar_type(), "pool_depth", ([&] {
    pool_depth<scalar_t><<<grid, block, 0, at::cuda::getCurrentCUDAStream()>>>(
        in.packed_accessor32<scalar_t, 3, torch::RestrictPtrTraits>(),
        out.packed_accessor32<scalar_t, 2, torch::RestrictPtrTraits>(), step, rows, cols);
  }));
}
