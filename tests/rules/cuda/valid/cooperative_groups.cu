// Ordinary uses of cooperative groups. Model-labelled: nvcc 12.9 compiles each for sm_90; not run on
// a GPU.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
namespace cg = cooperative_groups;

// --- collectives that update an atomic
__global__ void reserve(const int* sizes, int* starts, int* used, int* most) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const int size = sizes[threadIdx.x];
  cuda::atomic_ref<int, cuda::thread_scope_device> total(*used), top(*most);
  starts[threadIdx.x] = cg::exclusive_scan_update(warp, total, size);
  cg::reduce_update_async(warp, top, size, cg::greater<int>());
}
void run(const int* sizes, int* starts, int* used, int* most) {
  reserve<<<1, 64>>>(sizes, starts, used, most);
}

// --- one thread acts for its group
__global__ void count(const long long* labels, unsigned* next, unsigned* slots) {
  const auto peers = cg::labeled_partition(cg::coalesced_threads(), labels[threadIdx.x]);
  const unsigned first = cg::invoke_one_broadcast(peers, [&] { return atomicAdd(next, peers.size()); });
  slots[threadIdx.x] = first + peers.thread_rank();
}
void run(const long long* labels, unsigned* next, unsigned* slots) { count<<<1, 64>>>(labels, next, slots); }

// --- the place of a cluster in its grid
__global__ void __cluster_dims__(2, 1, 1) place(unsigned* out) {
  const cg::grid_group grid = cg::this_grid();
  out[grid.thread_rank()] = grid.cluster_rank() * cg::this_cluster().num_threads() + __clusterRelativeBlockRank();
}
void run(unsigned* out) { place<<<4, 64>>>(out); }
