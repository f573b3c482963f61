// What the host's runtime has. Kernels that compute check their own results, and trap if one is wrong.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>
#include <cuda_fp16.h>
#include <mma.h>

namespace cg = cooperative_groups;

__device__ void expect(bool is_right) {
  if (!is_right)
    __trap();
}

__global__ void shuffles() { // verify: passed
  const int lane = threadIdx.x % 32;
  int sum = lane;
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_xor_sync(~0U, sum, step);
  expect(sum == 496);
  expect(__shfl_up_sync(~0U, lane, 3, 8) == (lane % 8 < 3 ? lane : lane - 3));
  expect(__shfl_down_sync(~0U, lane, 1) == min(lane + 1, 31));
  expect(__shfl_sync(~0U, lane, 5, 16) == lane / 16 * 16 + 5);
}

__global__ void votes() { // verify: passed
  const int lane = threadIdx.x % 32;
  const unsigned odd = __ballot_sync(~0U, lane % 2);
  expect(odd == 0xaaaaaaaaU);
  if (lane % 2 == 1)
    expect(__all_sync(odd, lane > 0) && __activemask() == odd);
  expect(__match_any_sync(~0U, lane / 16) == 0xffffU << (lane / 16 * 16));
  expect(__syncthreads_count(lane == 0) == blockDim.x / 32);
}

__global__ void groups() { // verify: passed
  const auto block = cg::this_thread_block();
  const auto tile = cg::tiled_partition<8>(block);
  expect(cg::reduce(tile, static_cast<int>(tile.thread_rank()), cg::plus<int>()) == 28);
  __shared__ int first;
  if (block.thread_rank() == 0)
    first = 7;
  block.sync();
  expect(first == 7);
}

__global__ void across_the_grid(int* parts) { // verify: passed
  if (threadIdx.x == 0)
    parts[blockIdx.x] = blockIdx.x;
  cg::this_grid().sync();
  expect(parts[gridDim.x - 1 - blockIdx.x] == gridDim.x - 1 - blockIdx.x);
}

__global__ void block_sum() { // verify: passed
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage storage;
  const int sum = Reduce(storage).Sum(1);
  expect(threadIdx.x != 0 || sum == 64);
}

__device__ unsigned finished = 0;

__global__ void last_block(int* parts) { // verify: passed
  if (threadIdx.x != 0)
    return;
  parts[blockIdx.x] = 1;
  __threadfence();
  if (atomicInc(&finished, gridDim.x) == gridDim.x - 1)
    expect(parts[0] + parts[1] == 2);
}

struct Matrix {
  half* values;
  int rows;
};

template <int width>
__global__ void halves(Matrix matrix) { // verify: passed
  extern __shared__ float row[];
  if (blockIdx.x >= matrix.rows)
    return;
  half& own = matrix.values[blockIdx.x * width + threadIdx.x];
  row[threadIdx.x] = __half2float(own);
  __syncthreads();
  own = __float2half(row[width - 1 - threadIdx.x]);
  expect(__half2float(__hadd(__float2half(2048), __float2half(1))) == 2048);
}

__global__ void scatter(const float* in, const int* order, float* out, int n) { // verify: inconclusive: `order` has no repeats
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[order[i]] = in[i];
}

__global__ void uneven_rounds(float* out) { // verify: failed: waits at this barrier
  __shared__ int rounds[64];
  rounds[63 - threadIdx.x] = 1 + threadIdx.x / 32;
  __syncthreads();
  for (int k = 0; k < rounds[threadIdx.x]; ++k)
    __syncthreads(); // <- fault
  out[threadIdx.x] = 0;
}

__global__ void volatile_scan(int* out) { // verify: failed: they race
  __shared__ volatile int sums[64];
  __shared__ int sources[64];
  sums[threadIdx.x] = 1;
  sources[63 - threadIdx.x] = threadIdx.x;
  __syncthreads();
  sums[threadIdx.x] += sums[sources[threadIdx.x]]; // <- fault
  out[threadIdx.x] = sums[threadIdx.x];
}

__global__ void half_a_warp(int* out) { // verify: passed: gives 0 for a lane that takes no part
  out[threadIdx.x] = __shfl_down_sync(0xffff, 1, 8);
}

__global__ void with_ptx(int* out) { // verify: skipped: features.cu:120: inline PTX
  int lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  out[threadIdx.x] = lane;
}

__global__ void with_tensor_cores(float* out) { // verify: skipped: features.cu:126: tensor-core
  nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> tile;
  nvcuda::wmma::fill_fragment(tile, 0.0F);
  nvcuda::wmma::store_matrix_sync(out, tile, 16, nvcuda::wmma::mem_row_major);
}

__global__ void pitched_rows(char* rows, int pitch) { // verify: passed: round number
  reinterpret_cast<float4*>(rows + blockIdx.x * pitch)[threadIdx.x] = make_float4(0, 0, 0, 0);
}

__global__ void odd_vector(float* out) { // verify: failed: not a multiple of 16
  reinterpret_cast<float4*>(out + 1)[threadIdx.x] = make_float4(0, 0, 0, 0); // <- fault
}

__global__ void with_halo(const float* in, float* out) { // verify: inconclusive: points far enough
  out[threadIdx.x] = in[static_cast<int>(threadIdx.x) - 1];
}

void run(int* parts, float* in, float* out, Matrix matrix, int n) {
  shuffles<<<1, 64>>>();
  votes<<<1, 64>>>();
  groups<<<1, 64>>>();
  void* arguments[] = {&parts};
  cudaLaunchCooperativeKernel(reinterpret_cast<void*>(across_the_grid), 3, 32, arguments);
  block_sum<<<1, 64>>>();
  last_block<<<2, 32>>>(parts);
  halves<32><<<matrix.rows, 32, 32 * sizeof(float)>>>(matrix);
  scatter<<<(n + 63) / 64, 64>>>(in, parts, out, n);
  uneven_rounds<<<1, 64>>>(out);
  volatile_scan<<<1, 64>>>(parts);
  half_a_warp<<<1, 16>>>(parts);
  pitched_rows<<<2, 2>>>(reinterpret_cast<char*>(out), n);
  odd_vector<<<1, 32>>>(out);
  with_halo<<<1, 32>>>(in, out);
  with_ptx<<<1, 32>>>(parts);
  with_tensor_cores<<<1, 32>>>(out);
}
