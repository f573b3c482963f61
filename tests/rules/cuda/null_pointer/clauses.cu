#include <cassert>

// --- a read before the test
__global__ void kernel(const float* bias, float* y) {
  const float first = *bias;  // note: cuda-null-pointer
  y[threadIdx.x] = bias ? bias[threadIdx.x] : first;
}

// --- one of several optional outputs, on a rare path
template <bool FILLS>
__global__ void kernel(const bool* masks, float* colors, int* ids, int* counts) {
  const int i = threadIdx.x;
  if constexpr (FILLS) {
    if (masks[i]) {
      ids[i] = -1;  // warning: cuda-null-pointer
      if (counts != nullptr)
        counts[i] = 0;
      return;
    }
  }
  colors[i] = 1;
  if (ids != nullptr)
    ids[i] = i;
}

// --- an early return or an assertion tests it
__global__ void kernel(const float* bias, const float* scale, float* y) {
  y[threadIdx.x] = (bias ? bias[0] : 0) + (scale && scale[0] > 0 ? scale[0] : 1);
  if (!bias)
    return;
  assert(scale != nullptr);
  y[threadIdx.x] += bias[1] * scale[1];
}

// --- a read before two tests
__global__ void kernel(const float* bias, float* y) {
  const float first = *bias;  // warning: cuda-null-pointer
  y[threadIdx.x] = (bias ? bias[1] : first) + (bias ? bias[2] : first);
}

// --- the other arm of a branch
__global__ void kernel(const int* lengths, int length, int* y) {
  if (length == -1)
    length = lengths[0];
  else if (lengths)
    length += lengths[0];
  y[threadIdx.x] = length;
}

// --- a flag or a count comes with the pointer
__global__ void kernel(const float* bias, bool has_bias, int count, float* y) {
  float sum = bias ? bias[0] : 0;
  if (has_bias)
    sum += bias[1];  // assumed: flag-comes-with-pointer
  for (int i = 0; i < count; ++i)
    sum += bias[i];
  y[threadIdx.x] = sum;
}

// --- two pointers come together
__global__ void kernel(float* mean, float* deviation, float* extra) {
  const int i = threadIdx.x;
  if (deviation)
    deviation[i] = 0;
  if (mean) {
    deviation[i] = 1;
    if (extra)
      extra[i] = 1;
  }
}

// --- only an address is computed, or the pointer is replaced
__global__ void kernel(const float* bias, const float* weight, const float* ones, float* y) {
  const float* own = &bias[threadIdx.x];
  y[threadIdx.x] = (bias ? bias[0] + *own : 0) + (weight ? weight[0] : 0);
  if (!weight)
    weight = ones;
  y[threadIdx.x] *= weight[1];
}
