// meta_group_rank() counts within the parent group, so it is 0 to 3 for tiles of 8 in a tile of 32.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU; cooperative_groups.h:975 is
// ParentT::thread_rank() / Size.

// --- valid
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void q(float* out) {
  __shared__ float part[2][4];
  auto block = cg::this_thread_block();
  auto warp = cg::tiled_partition<32>(block);
  auto eight = cg::tiled_partition<8>(warp);
  if (eight.thread_rank() == 0) part[warp.meta_group_rank()][eight.meta_group_rank()] = 1;
  block.sync();
  out[threadIdx.x] = part[threadIdx.x / 32][threadIdx.x % 4];
}
void run(float* x) { q<<<1, 64>>>(x); }
