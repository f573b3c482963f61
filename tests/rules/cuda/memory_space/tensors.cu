// Model-labelled.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void count(int* total) { atomicAdd(total, 1); }

// --- the host reads the memory of a CUDA tensor
int run() {
  auto total = torch::zeros({1}, torch::dtype(torch::kInt).device(torch::kCUDA));
  count<<<1, 32>>>(total.data_ptr<int>());
  return total.data_ptr<int>()[0];  // error: cuda-memory-space
}

// --- it reads a copy
int run() {
  auto total = torch::zeros({1}, torch::dtype(torch::kInt).device(torch::kCUDA));
  count<<<1, 32>>>(total.data_ptr<int>());
  auto copy = total.cpu();
  return copy.data_ptr<int>()[0];
}
