// An extension as PyTorch's own are written: checks, a guard, a dispatch, accessors and a binding.
// Model-labelled.

// --- valid
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

#define CHECK_INPUT(x) TORCH_CHECK((x).is_cuda() && (x).is_contiguous(), #x " is not dense")

template <typename scalar_t>
__global__ void scale(const scalar_t* x, scalar_t* y, float factor, int64_t n) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] = static_cast<scalar_t>(static_cast<float>(x[i]) * factor);
}

__global__ void sum_rows(torch::PackedTensorAccessor32<float, 2, torch::RestrictPtrTraits> x,
                         float* sums) {
  const int row = blockIdx.x;
  for (int column = threadIdx.x; column < x.size(1); column += blockDim.x)
    atomicAdd(&sums[row], x[row][column]);
}

torch::Tensor scaled(const torch::Tensor& x, double factor) {
  CHECK_INPUT(x);
  const c10::cuda::CUDAGuard guard(x.device());
  auto y = torch::empty_like(x);
  const int64_t n = x.numel();
  if (n == 0)
    return y;
  AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, x.scalar_type(), "scale", [&] {
    scale<scalar_t><<<(n + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
        x.data_ptr<scalar_t>(), y.data_ptr<scalar_t>(), float(factor), n);
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return y;
}

torch::Tensor row_sums(const torch::Tensor& x) {
  TORCH_CHECK(x.dim() == 2 && x.scalar_type() == torch::kFloat32);
  auto sums = torch::zeros({x.size(0)}, x.options());
  sum_rows<<<x.size(0), 128, 0, at::cuda::getCurrentCUDAStream()>>>(
      x.packed_accessor32<float, 2, torch::RestrictPtrTraits>(), sums.data_ptr<float>());
  return sums;
}

TORCH_LIBRARY(demo, m) {
  m.def("scaled(Tensor x, float factor=1.0) -> Tensor");
  m.def("row_sums", &row_sums);
}
TORCH_LIBRARY_IMPL(demo, CUDA, m) { m.impl("scaled", &scaled); }
