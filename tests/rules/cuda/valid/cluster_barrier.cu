// A barrier of the cluster orders the shared memory of each of its blocks.
// Model-labelled.

// --- valid
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void __cluster_dims__(2, 1, 1) k(float* x) {
  __shared__ float tile[64];
  auto cluster = cg::this_cluster();
  tile[threadIdx.x] = x[threadIdx.x];
  auto token = cluster.barrier_arrive();
  cluster.barrier_wait(std::move(token));
  x[blockIdx.x * 64 + threadIdx.x + 64] = tile[63 - threadIdx.x];
}
void run(float* x) { k<<<2, 64>>>(x); }
