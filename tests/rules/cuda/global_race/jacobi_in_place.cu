// Each thread writes u[i] while its neighbours read it.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// memory model and atomics.
// With the fault: compiles without warnings; expected, not run on a GPU: neighbours see a mix of
// old and new values that depends on scheduling

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty
__global__ void smooth(double* u, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < 1 || i >= n - 1) return;
  u[i] = 0.5 * (u[i - 1] + u[i + 1]);  // error: cuda-global-race
}

int main() {
  const int n = 200;
  double* u;
  cudaMalloc(&u, n * sizeof(double));
  cudaMemset(u, 0, n * sizeof(double));
  smooth<<<(n + 63) / 64, 64>>>(u, n);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void smooth(const double* u, double* next, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < 1 || i >= n - 1) return;
  next[i] = 0.5 * (u[i - 1] + u[i + 1]);
}

int main() {
  const int n = 200;
  double* u;
  cudaMalloc(&u, n * sizeof(double));
  cudaMemset(u, 0, n * sizeof(double));
  double* next;
  cudaMalloc(&next, n * sizeof(double));
  smooth<<<(n + 63) / 64, 64>>>(u, next, n);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
