// A torch extension launches on the default stream, while the tensor operations around it run on
// torch's current stream.
// Model-labelled.
// After https://github.com/JeffreyXiang/CuMesh/pull/29

// --- faulty
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void tally(const int* labels, int* counts, int64_t total) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < total) atomicAdd(&counts[labels[i]], 1);
}

torch::Tensor count_labels(const torch::Tensor& labels, int64_t kinds) {
  const c10::cuda::CUDAGuard on_device(labels.device());
  torch::Tensor counts = torch::zeros({kinds}, labels.options());
  const int64_t total = labels.numel();
  tally<<<(total + 255) / 256, 256>>>(labels.data_ptr<int>(), counts.data_ptr<int>(), total);  // note: cuda-default-stream
  return counts;
}

// --- repaired
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void tally(const int* labels, int* counts, int64_t total) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < total) atomicAdd(&counts[labels[i]], 1);
}

torch::Tensor count_labels(const torch::Tensor& labels, int64_t kinds) {
  const c10::cuda::CUDAGuard on_device(labels.device());
  torch::Tensor counts = torch::zeros({kinds}, labels.options());
  const int64_t total = labels.numel();
  tally<<<(total + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
      labels.data_ptr<int>(), counts.data_ptr<int>(), total);
  return counts;
}
