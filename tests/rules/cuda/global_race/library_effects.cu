// What a library's function may do goes by its qualified name, and not by a part of that.
#include <cooperative_groups.h>
#include <curand_kernel.h>
namespace groups = cooperative_groups;

__global__ void waits_for_grid(float* x) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = i;
  groups::this_grid().sync();
  x[i + 4096] = x[i + 1];
}

__global__ void only_draws(float* x, curandState* states) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = i;  // error: cuda-global-race
  x[i + 4096] = x[i + 1] + curand_uniform(&states[i]);
}

void run(float* x, curandState* states) {
  waits_for_grid<<<4, 64>>>(x);
  only_draws<<<4, 64>>>(x, states);
}
