// Ordinary uses of libcu++. Model-labelled: nvcc 12.9 compiles each for sm_90; not run on a GPU.

// --- atomics
#include <cuda/atomic>
__global__ void gather(cuda::atomic<float, cuda::thread_scope_device>* total, int* most, int* done) {
  total->fetch_add(1.f, cuda::memory_order_relaxed);
  cuda::atomic_ref<int, cuda::thread_scope_device> top(*most);
  top.fetch_max(threadIdx.x);
  int expected = 0;
  top.compare_exchange_strong(expected, 1, cuda::std::memory_order_acq_rel);
  cuda::atomic_thread_fence(cuda::memory_order_release, cuda::thread_scope_device);
  ++cuda::std::atomic_ref<int>(*done);
}

// --- a barrier that waits for a bulk copy
#include <cuda/barrier>
#include <cuda/ptx>
__global__ void copy(const int* x, int* y) {
  __shared__ alignas(16) int tile[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> ready;
  if (threadIdx.x == 0) {
    init(&ready, blockDim.x);
    cuda::ptx::fence_proxy_async(cuda::ptx::space_shared);
  }
  __syncthreads();
  if (threadIdx.x == 0) {
    cuda::device::memcpy_async_tx(tile, x, cuda::aligned_size_t<16>(sizeof tile), ready);
    cuda::device::barrier_expect_tx(ready, sizeof tile);
  }
  ready.wait(ready.arrive());
  y[threadIdx.x] = tile[threadIdx.x] + cuda::ptx::get_sreg_laneid();
}
void run(const int* x, int* y) { copy<<<1, 64>>>(x, y); }

// --- views
#include <cuda/std/mdspan>
#include <cuda/std/span>
using Matrix = cuda::std::mdspan<float, cuda::std::dextents<int, 2>>;
__global__ void scale(Matrix matrix, cuda::std::span<const float> factors) {
  static_assert(Matrix::rank() == 2 && Matrix::rank_dynamic() == 2);
  if (threadIdx.x < matrix.extent(1))
    matrix(blockIdx.x, threadIdx.x) *= factors.subspan(1)[blockIdx.x];
}
void run(float* x, float* factors, int rows) {
  scale<<<rows, 64>>>(Matrix(x, rows, 64), cuda::std::span(factors, rows + 1));
}

// --- utilities
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/limits>
#include <cuda/std/optional>
#include <cuda/std/variant>
__global__ void bits(float* x, cuda::std::optional<float> floor) {
  constexpr int words = cuda::ceil_div(100, 32);
  static_assert(words == 4 && cuda::std::bit_ceil(5u) == 8 && cuda::std::popcount(7u) == 3);
  const cuda::std::array<float, words> lows{floor.value_or(cuda::std::numeric_limits<float>::lowest())};
  const float kept = cuda::maximum<>{}(x[threadIdx.x], lows[0]);
  x[threadIdx.x] = cuda::std::countl_zero(cuda::std::bit_cast<unsigned>(kept));
}
void run(float* x) { bits<<<1, 64>>>(x, cuda::std::nullopt); }
