// The caller passes a margin that fits the stencil. Model-labelled.
#include <cuda_runtime.h>

__global__ void ahead(const float* x, float* y, int n, int halo) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n - halo) y[i] = x[i + 64];  // assumed: margin-is-wide-enough
}

void run(int n, int halo) {
  float *x, *y;
  cudaMalloc(&x, (n + halo) * sizeof(float));
  cudaMalloc(&y, n * sizeof(float));
  ahead<<<(n + 255) / 256, 256>>>(x, y, n, halo);
}
