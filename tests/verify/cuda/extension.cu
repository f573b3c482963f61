#include <torch/extension.h>

template <class scalar_t>
__global__ void scale(const scalar_t* in, scalar_t* out, int n) { // verify: passed
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[i] * 2;
}

using Rows = torch::PackedTensorAccessor32<float, 2, torch::RestrictPtrTraits>;

__global__ void odd_columns(Rows in, Rows out) { // verify: failed: `in`
  const int row = blockIdx.x;
  for (int k = threadIdx.x; k < in.size(1); k += blockDim.x)
    out[row][k] = in[row][static_cast<int>(ceilf(k / 2.0F)) * 2 + 1]; // <- fault
}

torch::Tensor scaled(torch::Tensor in) {
  TORCH_CHECK(in.is_cuda() && in.is_contiguous());
  auto out = torch::empty_like(in);
  const int n = in.numel();
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.scalar_type(), "scale", [&] {
    scale<scalar_t><<<(n + 255) / 256, 256>>>(in.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), n);
  });
  return out;
}

torch::Tensor odd(torch::Tensor in) {
  TORCH_CHECK(in.dim() == 2 && in.size(1) == 37);
  auto out = torch::empty_like(in);
  odd_columns<<<in.size(0), 32>>>(in.packed_accessor32<float, 2, torch::RestrictPtrTraits>(),
                                 out.packed_accessor32<float, 2, torch::RestrictPtrTraits>());
  return out;
}
