// A function that Python calls launches on the current device, and never selects the device of its
// tensors.
// Model-labelled.
// After https://github.com/open-mmlab/mmdetection/issues/1608

// --- faulty
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void negate(const float* in, float* out, int64_t total) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < total) out[i] = -in[i];
}

torch::Tensor negated(const torch::Tensor& in) {
  torch::Tensor out = torch::empty_like(in);
  const int64_t total = in.numel();
  negate<<<(total + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(  // note: cuda-missing-device-guard
      in.data_ptr<float>(), out.data_ptr<float>(), total);
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("negated", &negated); }

// --- repaired
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void negate(const float* in, float* out, int64_t total) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < total) out[i] = -in[i];
}

torch::Tensor negated(const torch::Tensor& in) {
  const c10::cuda::CUDAGuard on_device(in.device());
  torch::Tensor out = torch::empty_like(in);
  const int64_t total = in.numel();
  negate<<<(total + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
      in.data_ptr<float>(), out.data_ptr<float>(), total);
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("negated", &negated); }
