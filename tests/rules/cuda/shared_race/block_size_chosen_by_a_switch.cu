// A helper picks the block's size, and calls a lambda that launches. Model-labelled.
#include <type_traits>

template <int Threads>
__global__ void reverse(float* x) {
  __shared__ float tile[Threads];
  tile[threadIdx.x] = x[threadIdx.x];  // error: cuda-shared-race
  x[threadIdx.x] = tile[Threads - 1 - threadIdx.x];
}

template <typename Launch>
void with_threads(int threads, Launch&& launch) {
  switch (threads) {
  case 64: return launch(std::integral_constant<int, 64>());
  case 128: return launch(std::integral_constant<int, 128>());
  }
}

void run(float* x, int threads) {
  with_threads(threads, [&](auto size) { reverse<size.value><<<1, size.value>>>(x); });
}
