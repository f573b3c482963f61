// A shared array holds three values a thread but is filled with a stride of four; the only launch
// is in a torch dispatch macro, with no torch headers present.
// Model-labelled.
// After https://github.com/open-mmlab/mmcv/commit/30057a61132e64978eb83e660b31d1841e8a8fec

// --- faulty
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>

constexpr int kGroup = 64;

template <class T>
__global__ void count_overlaps(int count, const T* discs, int* overlaps) {
  const int have = min(count - int(blockIdx.x) * kGroup, kGroup);
  __shared__ T staged[kGroup * 3];
  if (threadIdx.x < have) {
    const T* from = discs + (blockIdx.x * kGroup + threadIdx.x) * 4;
    staged[threadIdx.x * 4 + 0] = from[0];  // error: cuda-shared-out-of-bounds
    staged[threadIdx.x * 4 + 1] = from[1];
    staged[threadIdx.x * 4 + 2] = from[2];
  }
  __syncthreads();
  const int me = blockIdx.y * kGroup + threadIdx.x;
  if (me >= count) return;
  for (int k = 0; k < have; ++k) {
    const T* other = staged + k * 4;
    const T dx = other[0] - discs[me * 4], dy = other[1] - discs[me * 4 + 1], r = other[2];
    if (dx * dx + dy * dy < r * r) atomicAdd(&overlaps[me], 1);
  }
}

at::Tensor overlaps_of(const at::Tensor discs) {
  const int count = discs.size(0);
  const int groups = (count + kGroup - 1) / kGroup;
  at::Tensor overlaps = at::zeros({count}, discs.options().dtype(at::kInt));
  dim3 grid(groups, groups), block(kGroup);
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  AT_DISPATCH_FLOATING_TYPES(discs.scalar_type(), "count_overlaps", [&] {
    count_overlaps<scalar_t><<<grid, block, 0, stream>>>(count, discs.data_ptr<scalar_t>(), overlaps.data_ptr<int>());
  });
  return overlaps;
}

// --- repaired
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>

constexpr int kGroup = 64;

template <class T>
__global__ void count_overlaps(int count, const T* discs, int* overlaps) {
  const int have = min(count - int(blockIdx.x) * kGroup, kGroup);
  __shared__ T staged[kGroup * 3];
  if (threadIdx.x < have) {
    const T* from = discs + (blockIdx.x * kGroup + threadIdx.x) * 4;
    staged[threadIdx.x * 3 + 0] = from[0];
    staged[threadIdx.x * 3 + 1] = from[1];
    staged[threadIdx.x * 3 + 2] = from[2];
  }
  __syncthreads();
  const int me = blockIdx.y * kGroup + threadIdx.x;
  if (me >= count) return;
  for (int k = 0; k < have; ++k) {
    const T* other = staged + k * 3;
    const T dx = other[0] - discs[me * 4], dy = other[1] - discs[me * 4 + 1], r = other[2];
    if (dx * dx + dy * dy < r * r) atomicAdd(&overlaps[me], 1);
  }
}

at::Tensor overlaps_of(const at::Tensor discs) {
  const int count = discs.size(0);
  const int groups = (count + kGroup - 1) / kGroup;
  at::Tensor overlaps = at::zeros({count}, discs.options().dtype(at::kInt));
  dim3 grid(groups, groups), block(kGroup);
  cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  AT_DISPATCH_FLOATING_TYPES(discs.scalar_type(), "count_overlaps", [&] {
    count_overlaps<scalar_t><<<grid, block, 0, stream>>>(count, discs.data_ptr<scalar_t>(), overlaps.data_ptr<int>());
  });
  return overlaps;
}
