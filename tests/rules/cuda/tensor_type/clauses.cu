// Model-labelled.
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

template <typename T>
__global__ void clear(T* x) { x[threadIdx.x] = 0; }
template <typename Accessor>
__global__ void peek(Accessor x) {}

// --- a check gives the dtype
void run(torch::Tensor x) {
  TORCH_CHECK(x.scalar_type() == torch::kInt64);
  clear<<<1, 32>>>(x.data_ptr<int>());  // error: cuda-tensor-type: int64
}

// --- a dispatch has other cases
void run(torch::Tensor x) {
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "clear", [&] {
    clear<<<1, 32>>>(x.data_ptr<float>());  // warning: cuda-tensor-type: float64
  });
}

// --- an accessor of another rank
void run(torch::Tensor like) {
  auto x = torch::zeros({4, 8}, like.options());
  peek<<<1, 32>>>(x.packed_accessor32<float, 3>());  // error: cuda-tensor-type: 2 dimensions
}

// --- each branch reads its own dtype
void run(torch::Tensor x) {
  if (x.scalar_type() == torch::kFloat32)
    clear<<<1, 32>>>(x.data_ptr<float>());
  else
    clear<<<1, 32>>>(x.data_ptr<double>());
}

// --- the default dtype is not known
void run() {
  auto x = torch::zeros({32}, torch::kCUDA);
  clear<<<1, 32>>>(x.data_ptr<double>());
}
