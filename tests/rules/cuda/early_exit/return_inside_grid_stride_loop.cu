// A data-dependent return in a grid-stride loop drops all the later elements of that thread.
// Model-labelled.
// After https://github.com/open-mmlab/mmcv/commit/1a2f174ffedefda2015be78571d89f8d84c31f54

// --- faulty
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <algorithm>

#define EACH_ITEM(i, n) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)

template <class Id>
__global__ void look_up_ranks(const Id* cells, const Id* table, Id* ranks, int count) {
  EACH_ITEM(item, count) {
    if (cells[item] < 0) return;  // warning: cuda-early-exit
    ranks[item] = table[cells[item]];
  }
}

void ranks_of(const at::Tensor& cells, const at::Tensor& table, at::Tensor& ranks) {
  const int count = cells.size(0);
  const int blocks = std::min((count + 511) / 512, 4096);
  look_up_ranks<int><<<blocks, 512, 0, at::cuda::getCurrentCUDAStream()>>>(
      cells.data_ptr<int>(), table.data_ptr<int>(), ranks.data_ptr<int>(), count);
}

// --- repaired
#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <algorithm>

#define EACH_ITEM(i, n) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)

template <class Id>
__global__ void look_up_ranks(const Id* cells, const Id* table, Id* ranks, int count) {
  EACH_ITEM(item, count) {
    if (cells[item] < 0) continue;
    ranks[item] = table[cells[item]];
  }
}

void ranks_of(const at::Tensor& cells, const at::Tensor& table, at::Tensor& ranks) {
  const int count = cells.size(0);
  const int blocks = std::min((count + 511) / 512, 4096);
  look_up_ranks<int><<<blocks, 512, 0, at::cuda::getCurrentCUDAStream()>>>(
      cells.data_ptr<int>(), table.data_ptr<int>(), ranks.data_ptr<int>(), count);
}
