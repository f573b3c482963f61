#include <cooperative_groups.h>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;

__global__ void tree(const float* in, float* out) {
  extern __shared__ float s[];
  const unsigned t = threadIdx.x;
  s[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half >>= 1) {
    if (t < half) s[t] += s[t + half];  // error: cuda-shared-race
  }
  if (t == 0) out[blockIdx.x] = s[0];
}

__global__ void ping_pong(float* x, int rounds) {
  __shared__ float s[2][256];
  const int t = threadIdx.x;
  s[0][t] = x[t];
  for (int r = 0; r < rounds; ++r) {
    __syncthreads();
    s[(r + 1) % 2][t] = s[r % 2][(t + 1) % 256];
  }
}

__global__ void lanes(float* x) {
  __shared__ float s[64];
  const int t = threadIdx.x;
  s[t] = x[t];  // error: cuda-shared-race: thread 32 reads
  __syncwarp();
  x[t] = s[t ^ 1];
  cg::tiled_partition<32>(cg::this_thread_block()).sync();
  s[t] += 1;
  __syncwarp();
  x[t] += s[t ^ 32];
}

__global__ void last_warp(float* x) {
  __shared__ float s[64];
  volatile float* v = s;
  v[threadIdx.x] += v[threadIdx.x + 16];
}

__global__ void one_value(int* flag, float* out, const float* x) {
  __shared__ float scale;
  scale = x[blockIdx.x];
  *flag = 1;
  out[blockIdx.x] = __shfl_sync(__activemask(), scale, 0);
}

__global__ void bins(const int* labels, int* global, int* per_thread) {
  __shared__ int local[32];
  if (threadIdx.x < 32) local[threadIdx.x] = 0;  // error: cuda-shared-race
  atomicAdd(&local[threadIdx.x % 2], 1);
  global[labels[threadIdx.x]]++;  // note: cuda-possible-race
  per_thread[threadIdx.x * 8 + labels[threadIdx.x]]++;
}

__global__ void forgotten_axis(float* out, const float* in, int width) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width) out[x] = in[y * width + x];  // error: cuda-global-race
}

// Whether these collide hangs on what their callers pass.
__global__ void strided(float* a, int rows, int columns, int pitch, int offset) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < rows; i += gridDim.x * blockDim.x) {
    for (int j = 0; j < columns; ++j) a[i * pitch + j] += a[offset + i];
  }
}
__global__ void tiled(float* a) { a[blockIdx.x * 16 + threadIdx.x] += 1; }
__global__ void rows(float** rows) { rows[threadIdx.x][0] += 1; }
__global__ void walking(float* p, int n) {
  p += threadIdx.x;
  for (int i = 0; i < n; ++i, p += blockDim.x) *p += 1;
}

__global__ void locked(int* lock, float* total) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {}
  *total += blockIdx.x;
  __threadfence();
  atomicExch(lock, 0);
}
__global__ void whole_grid(float* a) {
  const cg::grid_group grid = cg::this_grid();
  const float next = a[grid.thread_rank() + 1];
  grid.sync();
  a[grid.thread_rank()] = next;
}
__global__ void alone(float* total) { *total += 1; }
__global__ void far_apart(float* a) { a[(blockIdx.x * 256 + threadIdx.x) % 1000] += 1; }  // error: cuda-global-race

void launch(float* x, int* i, int* j, int* k, int n) {
  ping_pong<<<1, 256>>>(x, n);
  lanes<<<1, 64>>>(x);
  bins<<<1, 64>>>(i, j, k);
  alone<<<1, 1>>>(x);
  far_apart<<<8, 256>>>(x);
}

__global__ void halves(const __half* in, __half* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[0] = __half(float(in[i]) + 1.f);  // error: cuda-global-race
}

__global__ void shifted_halves(__half* x) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = float(x[i + 1]);  // error: cuda-global-race
}

__global__ void same_total_in_all_threads(const float* in, float* out) {
  out[blockIdx.x / 2] = __shfl_sync(~0u, in[threadIdx.x], 0);
}

__global__ void half_in_a_variable(const __half* in, __half* out) {
  const __half twice = in[threadIdx.x] + in[blockIdx.x];
  out[threadIdx.x] = twice;  // error: cuda-global-race
}

__global__ void one_layer_for_each_block(const float* in, float* out) {
  __shared__ float tile[32][32];
  const int layer = blockIdx.z * blockDim.z + threadIdx.z;
  tile[threadIdx.y][threadIdx.x] = in[layer];  // assumed: blocks-are-flat
  __syncthreads();
  atomicAdd(out, tile[threadIdx.x][threadIdx.y]);
}
