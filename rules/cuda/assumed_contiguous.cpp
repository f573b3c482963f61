#include "analyzer/frameworks/torch/facts.h"
#include "rules/rule.h"

namespace kernlint::rules::cuda_assumed_contiguous {
namespace {

Verdict verdict(const libtorch::FlatUse& use) {
  if (use.view || use.checked_sibling)
    return std::nullopt;
  return Finding{.message = concat("nothing checks that `", use.name, "` is contiguous"),
                 .primary = {use.parameter, "Python may pass a strided tensor"},
                 .labels = {{use.argument, concat('`', use.kernel, "` gets no strides")}},
                 .help = concat("add `TORCH_CHECK(", use.name, ".is_contiguous())`")};
}

} // namespace

extern const Rule definition{
    "cuda-assumed-contiguous",
    Severity::Note,
    "A function called from Python assumes that its tensors are contiguous, and checks none of "
    "them.",
    R"text(
Python may pass a transposed or sliced tensor, and a kernel that gets only `data_ptr()` then reads
the wrong elements. The code is right if all callers pass contiguous tensors.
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
  const at::cuda::CUDAGuard guard(x.device());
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

} // namespace kernlint::rules::cuda_assumed_contiguous
