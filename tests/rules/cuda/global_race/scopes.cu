// Model-labelled.
#include <cooperative_groups.h>

// --- an atomic of one block on memory that all share
__global__ void count(int* total) { atomicAdd_block(total, 1); }  // error: cuda-global-race
void run(int* total) { count<<<8, 128>>>(total); }

// --- each block has its own counter
__global__ void count(int* totals) { atomicAdd_block(&totals[blockIdx.x], 1); }
void run(int* totals) { count<<<8, 128>>>(totals); }

// --- a barrier of the grid orders blocks
__global__ void rotate(int* x, int* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = i;
  cooperative_groups::this_grid().sync();
  y[i] = x[i + 128];
}
