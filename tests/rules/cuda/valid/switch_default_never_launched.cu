// The `default` of a switch on the block size is never reached with a size that has its own `case`.
// Model-labelled: CUDA, by reading.

// --- valid
#include <cuda_runtime.h>
#include <cmath>

// The step of the loop is the block's size, so each element has one owner.
template <int Threads>
__global__ void damp(float* data, int n) {
  for (int i = threadIdx.x; i < n; i += Threads) data[i] = 0.5f * data[i];
}

static int pick_threads(int n) { int p = std::log((double)n) / std::log(2.0); return max(min(1 << p, 256), 128); }

void launch_damp(float* data, int n) {
  int threads = pick_threads(n);
  switch (threads) {
    case 256:
      damp<256><<<1, threads>>>(data, n);
      break;
    default:  // never reached with 256
      damp<128><<<1, threads>>>(data, n);
  }
}
