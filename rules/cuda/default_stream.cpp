#include "analyzer/frameworks/torch/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_default_stream {
namespace {

Verdict verdict(const libtorch::TensorLaunch& launch) {
  if (!launch.is_on_default_stream)
    return std::nullopt;
  return Finding{
      .message = concat('`', launch.kernel,
                        "` runs on the default stream, while PyTorch may work on another"),
      .primary = {launch.span.before('('), "this names no stream"},
      .help = "pass `at::cuda::getCurrentCUDAStream()` as the fourth operand of `<<<>>>`"};
}

} // namespace

extern const Rule definition{
    "cuda-default-stream",
    Severity::Note,
    "A kernel that works on tensors is launched on the default stream instead of PyTorch's current "
    "stream.",
    R"text(
PyTorch's own operations run on its current stream. That is the default stream until the program
uses `torch.cuda.stream` or captures a CUDA graph. Then this kernel may run before its inputs are
written.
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
  negate<<<(x.numel() + 255) / 256, 256>>>(x.data_ptr<float>(), x.numel());
}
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
  const auto stream = at::cuda::getCurrentCUDAStream();
  negate<<<(x.numel() + 255) / 256, 256, 0, stream>>>(x.data_ptr<float>(), x.numel());
}
)code",
    check_each<verdict>,
    nullptr,
    hazards,
};

} // namespace kernlint::rules::cuda_default_stream
