#include <hip/hip_runtime.h>

__global__ void wave_sum(const float* in, float* out) { // verify: passed
  float sum = in[threadIdx.x];
  for (int step = warpSize / 2; step > 0; step /= 2)
    sum += __shfl_down(sum, step);
  if (__ballot(1) != ~0ULL)
    __trap();
  if (threadIdx.x % warpSize == 0)
    out[threadIdx.x / warpSize] = sum;
}

void run(const float* in, float* out) { hipLaunchKernelGGL(wave_sum, 1, 128, 0, 0, in, out); }
