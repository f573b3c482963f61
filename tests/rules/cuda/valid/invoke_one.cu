// cg::invoke_one is public.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU.

// --- valid
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
__global__ void q(float* x, float* total) {
  auto block = cg::this_thread_block();
  auto tile = cg::tiled_partition<32>(block);
  float s = cg::reduce(tile, x[block.thread_rank()], cg::plus<float>());
  cg::invoke_one(tile, [&] { atomicAdd(total, s); });
}
void run(float* x, float* t) { q<<<1, 64>>>(x, t); }
