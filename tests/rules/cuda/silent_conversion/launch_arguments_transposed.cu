// The time step and the count are transposed at the launch, and 0.01f silently becomes the int 0.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide
// and C++ semantics.
// With the fault: compiles without warnings; expected, not run on a GPU: the kernel receives count
// = 0 and moves nothing

#include <cuda_runtime.h>
#include <cstdio>

__global__ void drift(float* x, const float* v, int count, float dt) {
  const int p = blockIdx.x * blockDim.x + threadIdx.x;
  if (p < count) x[p] += dt * v[p];
}

// --- faulty
struct Particles {
  float* x = nullptr;
  float* v = nullptr;
  int count = 0;

  void step(float dt) {
    drift<<<(count + 127) / 128, 128>>>(x, v, dt, count);  // warning: cuda-silent-conversion
  }
};

int main() {
  Particles ps;
  ps.count = 500;
  cudaMalloc(&ps.x, ps.count * sizeof(float));
  cudaMalloc(&ps.v, ps.count * sizeof(float));
  cudaMemset(ps.x, 0, ps.count * sizeof(float));
  cudaMemset(ps.v, 0, ps.count * sizeof(float));
  ps.step(0.01f);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
struct Particles {
  float* x = nullptr;
  float* v = nullptr;
  int count = 0;

  void step(float dt) {
    drift<<<(count + 127) / 128, 128>>>(x, v, count, dt);
  }
};

int main() {
  Particles ps;
  ps.count = 500;
  cudaMalloc(&ps.x, ps.count * sizeof(float));
  cudaMalloc(&ps.v, ps.count * sizeof(float));
  cudaMemset(ps.x, 0, ps.count * sizeof(float));
  cudaMemset(ps.v, 0, ps.count * sizeof(float));
  ps.step(0.01f);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
