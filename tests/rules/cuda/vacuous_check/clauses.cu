// Model-labelled.
#include <torch/extension.h>

__global__ void clear(int64_t* ids) { ids[threadIdx.x] = 0; }

// --- both sides are spelled alike
void check(torch::Tensor x, torch::Tensor y) {
  TORCH_CHECK(x.size(0) == x.size(0), "lengths differ");  // warning: cuda-vacuous-check
}

// --- shapes, dtypes and devices
void check(torch::Tensor x, torch::Tensor y) {
  TORCH_CHECK(x.sizes() == x.sizes(), "shapes differ");  // warning: cuda-vacuous-check
  TORCH_CHECK_EQ(y.scalar_type(), y.scalar_type());  // warning: cuda-vacuous-check
  if (x.device() != x.device())  // warning: cuda-vacuous-check
    throw std::runtime_error("devices differ");
}

// --- through a variable, in place of the other tensor's extent
int64_t check(torch::Tensor x, torch::Tensor y) {
  const auto n = x.size(0), d = y.size(1);
  TORCH_CHECK(y.size(1) == d, "widths differ");  // warning: cuda-vacuous-check
  return n * d;
}

// --- two tensors, or two axes
void check(torch::Tensor x, torch::Tensor y) {
  TORCH_CHECK(x.size(0) == y.size(0), "lengths differ");
  TORCH_CHECK(x.size(0) == x.size(1), "not square");
}

// --- the shape is restated beside the real check
int64_t check(torch::Tensor q, torch::Tensor k, torch::Tensor bias) {
  const auto heads = q.size(1);
  TORCH_CHECK(q.size(1) == heads, "heads differ");  // assumed: check-restates-shape
  TORCH_CHECK(k.size(1) == heads, "heads differ");
  return bias.size(0);
}

// --- the tensor is another one by then
int64_t check(torch::Tensor x, torch::Tensor y) {
  const auto n = x.size(0), d = y.size(1);
  y = y.t();
  TORCH_CHECK(y.size(1) == d, "not square");
  return n;
}

// --- a macro compares each tensor with the first
#define CHECK_DEVICE(t) TORCH_CHECK(t.device() == x.device(), "devices differ")
void check(torch::Tensor x, torch::Tensor y) {
  CHECK_DEVICE(x);
  CHECK_DEVICE(y);
}

// --- one of several tests
void check(torch::Tensor x, torch::Tensor y) {
  TORCH_CHECK(x.dim() == y.dim() && y.size(0) == y.size(0));  // warning: cuda-vacuous-check
}

// --- the size must fit an `int`, or must survive a call
int64_t narrow(torch::Tensor x, torch::Tensor y) {
  const int d = x.size(1);
  TORCH_CHECK(d == x.size(1), "too wide");
  return y.size(0);
}
void grow(torch::Tensor& x);
int64_t keep(torch::Tensor x, torch::Tensor y) {
  const auto d = x.size(1);
  grow(x);
  TORCH_CHECK(d == x.size(1), "the width has changed");
  return y.size(0);
}

// --- a macro or a template gets the same tensor or axis twice
#define CHECK_LENGTH(t, n) TORCH_CHECK(t.size(0) == n, "lengths differ")
template <int A, int B>
void check_axes(torch::Tensor x) { TORCH_CHECK(x.size(A) == x.size(B)); }
void check(torch::Tensor x, torch::Tensor y) {
  CHECK_LENGTH(x, x.size(0));
  CHECK_LENGTH(y, x.size(0));
  check_axes<0, 0>(x);
}
