// The output is made with no options, so on the CPU.
// Model-labelled.

// --- faulty
#include <torch/extension.h>
template <typename scalar_t>
__global__ void twice_kernel(const scalar_t* x, scalar_t* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  out[i] = 2 * x[i];
}
torch::Tensor twice(torch::Tensor x) {
  auto out = torch::empty(x.sizes());
  const int n = x.numel();
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] {
    twice_kernel<scalar_t><<<(n + 255) / 256, 256>>>(x.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), n);  // warning: cuda-memory-space
  });
  return out;
}

// --- repaired
#include <torch/extension.h>
template <typename scalar_t>
__global__ void twice_kernel(const scalar_t* x, scalar_t* out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  out[i] = 2 * x[i];
}
torch::Tensor twice(torch::Tensor x) {
  auto out = torch::empty(x.sizes(), x.options());
  const int n = x.numel();
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] {
    twice_kernel<scalar_t><<<(n + 255) / 256, 256>>>(x.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), n);
  });
  return out;
}
