// Each step refills shared taps that slower threads still read; the kernel is launched through a
// forwarding wrapper that has an early return.
// Model-labelled.
// After https://github.com/ggml-org/ggml/commit/5f0b0e890722d3a4b74900f3ad48f5f23d2da6b3

// --- faulty
#include <cuda_runtime.h>
#include <cstdlib>
#include <utility>

struct Shape {
  dim3 grid, block;
  size_t bytes;
  cudaStream_t stream;
  Shape(const dim3& g, const dim3& b, size_t n, cudaStream_t s) : grid(g), block(b), bytes(n), stream(s) {}
};

template <class K, class... A>
static void start(K kernel, const Shape& shape, A&&... args) {
  static const bool is_disabled = std::getenv("NO_KERNELS") != nullptr;
  if (is_disabled) return;
  kernel<<<shape.grid, shape.block, shape.bytes, shape.stream>>>(std::forward<A>(args)...);
}

template <size_t Threads, size_t Taps, size_t FixedSteps>
__global__ void __launch_bounds__(Threads, 1)
    filter(const float* taps, const float* in, float* out, int tap_pitch, int pitch, long steps_in) {
  const size_t steps = FixedSteps == 0 ? steps_in : FixedSteps;
  __shared__ float now[Taps];
  const size_t channel = blockIdx.x * Threads + threadIdx.x;
  for (size_t t = 0; t < steps; ++t) {
    if (threadIdx.x < Taps) now[threadIdx.x] = taps[t * tap_pitch + threadIdx.x];  // error: cuda-shared-race
    __syncthreads();
    float x = in[t * pitch + channel], y = 0.0f;
    for (size_t k = 0; k < Taps; ++k) y = y * x + now[k];
    out[t * pitch + channel] = y;
  }
}

void run_filter(const float* taps, const float* in, float* out, int channels, long steps, cudaStream_t s) {
  const Shape shape(dim3(channels / 128), 128, 0, s);
  switch (steps) {
    case 1: start(filter<128, 16, 1>, shape, taps, in, out, 16, channels, steps); break;
    default: start(filter<128, 16, 0>, shape, taps, in, out, 16, channels, steps); break;
  }
}

// --- repaired
#include <cuda_runtime.h>
#include <cstdlib>
#include <utility>

struct Shape {
  dim3 grid, block;
  size_t bytes;
  cudaStream_t stream;
  Shape(const dim3& g, const dim3& b, size_t n, cudaStream_t s) : grid(g), block(b), bytes(n), stream(s) {}
};

template <class K, class... A>
static void start(K kernel, const Shape& shape, A&&... args) {
  static const bool is_disabled = std::getenv("NO_KERNELS") != nullptr;
  if (is_disabled) return;
  kernel<<<shape.grid, shape.block, shape.bytes, shape.stream>>>(std::forward<A>(args)...);
}

template <size_t Threads, size_t Taps, size_t FixedSteps>
__global__ void __launch_bounds__(Threads, 1)
    filter(const float* taps, const float* in, float* out, int tap_pitch, int pitch, long steps_in) {
  const size_t steps = FixedSteps == 0 ? steps_in : FixedSteps;
  __shared__ float now[Taps];
  const size_t channel = blockIdx.x * Threads + threadIdx.x;
  for (size_t t = 0; t < steps; ++t) {
    if (threadIdx.x < Taps) now[threadIdx.x] = taps[t * tap_pitch + threadIdx.x];
    __syncthreads();
    float x = in[t * pitch + channel], y = 0.0f;
    for (size_t k = 0; k < Taps; ++k) y = y * x + now[k];
    out[t * pitch + channel] = y;
    __syncthreads();
  }
}

void run_filter(const float* taps, const float* in, float* out, int channels, long steps, cudaStream_t s) {
  const Shape shape(dim3(channels / 128), 128, 0, s);
  switch (steps) {
    case 1: start(filter<128, 16, 1>, shape, taps, in, out, 16, channels, steps); break;
    default: start(filter<128, 16, 0>, shape, taps, in, out, 16, channels, steps); break;
  }
}
