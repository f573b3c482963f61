#include "analyzer/frameworks/torch/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_missing_device_guard {
namespace {

Verdict verdict(const libtorch::TensorLaunch& launch) {
  if (!launch.lacks_device_guard)
    return std::nullopt;
  return Finding{.message =
                     concat('`', launch.kernel,
                            "` runs on the current device, which need not be that of its tensors"),
                 .primary = {launch.span.before('('), "nothing before this selects a device"},
                 .help = concat("start the function with `const at::cuda::CUDAGuard guard(",
                                launch.tensor.empty() ? "input" : launch.tensor, ".device());`")};
}

} // namespace

extern const Rule definition{
    "cuda-missing-device-guard",
    Severity::Note,
    "A function that Python calls launches a kernel without selecting its tensors' device.",
    R"text(
A kernel runs on the current device, and PyTorch does not select one for an extension. With several
GPUs, a tensor on `cuda:1` then reaches a kernel on `cuda:0`.

Not reported: a launch after a device guard, `cudaSetDevice`, or a call of a function whose body
kernlint cannot see.
)text",
    R"code(
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void negate(float* x, int64_t n) {
  const int64_t i = blockIdx.x * 256L + threadIdx.x;
  if (i < n)
    x[i] = -x[i];
}

void run(torch::Tensor x) {
  TORCH_CHECK(x.is_contiguous());
  const auto stream = at::cuda::getCurrentCUDAStream();
  negate<<<(x.numel() + 255) / 256, 256, 0, stream>>>(x.data_ptr<float>(), x.numel());
}

PYBIND11_MODULE(ops, m) { m.def("run", &run); }
)code",
    R"code(
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

__global__ void negate(float* x, int64_t n) {
  const int64_t i = blockIdx.x * 256L + threadIdx.x;
  if (i < n)
    x[i] = -x[i];
}

void run(torch::Tensor x) {
  TORCH_CHECK(x.is_contiguous());
  const at::cuda::CUDAGuard guard(x.device());
  const auto stream = at::cuda::getCurrentCUDAStream();
  negate<<<(x.numel() + 255) / 256, 256, 0, stream>>>(x.data_ptr<float>(), x.numel());
}

PYBIND11_MODULE(ops, m) { m.def("run", &run); }
)code",
    check_each<verdict>,
    nullptr,
    hazards,
};

} // namespace kernlint::rules::cuda_missing_device_guard
