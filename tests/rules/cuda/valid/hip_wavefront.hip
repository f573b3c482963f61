// A wavefront runs in lockstep, and HIP's runtime is CUDA's under other names.
// Model-labelled.

// --- valid
#include <hip/hip_runtime.h>

__global__ void sum(const float* x, float* total) {
  float value = x[blockIdx.x * blockDim.x + threadIdx.x];
  for (int offset = warpSize / 2; offset > 0; offset /= 2)
    value += __shfl_down(value, offset);
  if (threadIdx.x % warpSize == 0)
    atomicAdd(total, value);
}

void run(float* total) {
  float* x;
  hipMalloc(&x, 1024 * sizeof(float));
  hipMemset(x, 0, 1024 * sizeof(float));
  hipLaunchKernelGGL(sum, dim3(4), dim3(256), 0, 0, x, total);
  hipFree(x);
}
