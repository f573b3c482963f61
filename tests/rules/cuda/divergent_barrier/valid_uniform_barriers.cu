// Barriers depend only on blockIdx, arguments, a value loaded at a block-uniform address and
// __syncthreads_or.
// Model-labelled: nvcc 13.0 compiles it; not run on a GPU; judged from the CUDA programming guide,
// block synchronization functions.
// Result: compiles without warnings

// --- valid
#include <cuda_runtime.h>
#include <cstdio>

__global__ void settle(int* cells, const int* rounds, int active_blocks) {
  __shared__ int level[64];
  if (blockIdx.x >= active_blocks) return;
  const int t = threadIdx.x;
  level[t] = cells[blockIdx.x * 64 + t];
  for (int r = 0; r < rounds[blockIdx.x]; ++r) {
    __syncthreads();
    const int next = min(level[t], level[(t + 1) % 64]);
    const int changed = next != level[t];
    if (!__syncthreads_or(changed)) break;
    level[t] = next;
  }
  cells[blockIdx.x * 64 + t] = level[t];
}

int main() {
  int host_cells[3 * 64];
  for (int i = 0; i < 3 * 64; ++i) host_cells[i] = i % 5;
  const int host_rounds[3] = {2, 9, 0};
  int *cells, *rounds;
  cudaMalloc(&cells, sizeof host_cells);
  cudaMalloc(&rounds, sizeof host_rounds);
  cudaMemcpy(cells, host_cells, sizeof host_cells, cudaMemcpyHostToDevice);
  cudaMemcpy(rounds, host_rounds, sizeof host_rounds, cudaMemcpyHostToDevice);
  settle<<<3, 64>>>(cells, rounds, 2);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
