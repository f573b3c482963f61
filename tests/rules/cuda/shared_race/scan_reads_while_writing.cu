// Each scan step reads a neighbour's slot in the same barrier interval in which the neighbour
// writes it.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// block synchronization functions.
// With the fault: compiles without warnings; expected, not run on a GPU: read-write hazard inside
// one step; prefix sums vary from run to run

#include <cuda_runtime.h>
#include <cstdio>
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

// --- faulty
__global__ void inclusive_scan(int* data) {
  extern __shared__ int scratch[];
  cg::thread_block block = cg::this_thread_block();
  const unsigned t = threadIdx.x;
  scratch[t] = data[t];
  block.sync();
  for (unsigned reach = 1; reach < blockDim.x; reach *= 2) {
    if (t >= reach) scratch[t] += scratch[t - reach];  // error: cuda-shared-race
    block.sync();
  }
  data[t] = scratch[t];
}

int main() {
  const int n = 128;
  int* data;
  cudaMalloc(&data, n * sizeof(int));
  cudaMemset(data, 0, n * sizeof(int));
  inclusive_scan<<<1, n, n * sizeof(int)>>>(data);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
__global__ void inclusive_scan(int* data) {
  extern __shared__ int scratch[];
  cg::thread_block block = cg::this_thread_block();
  const unsigned t = threadIdx.x;
  scratch[t] = data[t];
  block.sync();
  for (unsigned reach = 1; reach < blockDim.x; reach *= 2) {
    const int left = t >= reach ? scratch[t - reach] : 0;
    block.sync();
    scratch[t] += left;
    block.sync();
  }
  data[t] = scratch[t];
}

int main() {
  const int n = 128;
  int* data;
  cudaMalloc(&data, n * sizeof(int));
  cudaMemset(data, 0, n * sizeof(int));
  inclusive_scan<<<1, n, n * sizeof(int)>>>(data);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
