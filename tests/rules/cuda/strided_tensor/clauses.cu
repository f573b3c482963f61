// Model-labelled.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void copy(const float* x, float* y) { y[threadIdx.x] = x[threadIdx.x]; }
__global__ void gather(const float* x, float* y, long stride) {
  y[threadIdx.x] = x[threadIdx.x * stride];
}

// --- a transposed tensor
void run(torch::Tensor x, torch::Tensor y) {
  auto flipped = x.contiguous().transpose(0, 1);
  copy<<<1, 32>>>(flipped.data_ptr<float>(), y.data_ptr<float>());  // warning: cuda-strided-tensor
}

// --- made contiguous again
void run(torch::Tensor x, torch::Tensor y) {
  auto flipped = x.transpose(0, 1).contiguous();
  copy<<<1, 32>>>(flipped.data_ptr<float>(), y.data_ptr<float>());
}

// --- passed with its stride
void run(torch::Tensor x, torch::Tensor y) {
  auto flipped = x.contiguous().transpose(0, 1);
  gather<<<1, 32>>>(flipped.data_ptr<float>(), y.data_ptr<float>(), flipped.stride(0));
}
