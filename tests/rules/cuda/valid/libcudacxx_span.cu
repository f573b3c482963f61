// cuda::std::span and cuda::ceil_div are in libcu++.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU.

// --- valid
#include <cuda/cmath>
#include <cuda/std/span>
__global__ void q(cuda::std::span<float> x) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < x.size()) x[i] = 0; }
void run(float* x, int n) { q<<<cuda::ceil_div(n, 256), 256>>>(cuda::std::span<float>(x, n)); }
