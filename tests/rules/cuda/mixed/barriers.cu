__global__ void by_data(const float* x) {
  if (x[threadIdx.x] > 0) __syncthreads();  // error: cuda-divergent-barrier: for some run-time data
}
__global__ void by_block_data(const float* x) {
  if (x[blockIdx.x] > 0) __syncthreads();
  if (x[threadIdx.x] < 0) return;
  __syncthreads();
}
__global__ void by_continue() {
  for (int i = 0; i < 4; ++i) {
    if (threadIdx.x == 0 && i == 1) continue;
    __syncthreads();  // error: cuda-divergent-barrier
  }
}
__global__ void by_count() {
  for (int i = threadIdx.x; i < 1000; i += 64) __syncthreads();  // error: cuda-divergent-barrier: more often
}
__global__ void evenly(int n) {
  for (int i = threadIdx.x; i < 1024; i += 64) __syncthreads();
  for (int i = threadIdx.x; i < n; i += 64) __syncthreads();
  if (threadIdx.x < 64) __syncthreads();
}
__global__ void guarded(int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n) __syncthreads();  // error: cuda-divergent-barrier
}

__global__ void masks(float* x) {
  float v = x[threadIdx.x];
  if (threadIdx.x < 32) v = __shfl_sync(0xffffffff, v, 0);
  __syncthreads();
  if (threadIdx.x < 32) v = __shfl_sync(0xffff, v, 0);  // error: cuda-warp-mask: leaves out lane
  if (threadIdx.x < 16) x[threadIdx.x] = __shfl_sync(0xffffffff, v, 0);
}

void launch(float* x, int n) {
  by_count<<<1, 64>>>();
  evenly<<<1, 64>>>(n);
  guarded<<<(n + 63) / 64, 64>>>(n);
  masks<<<1, 64>>>(x);
}

__device__ float block_sum(float value);

__global__ void after_a_function_out_of_sight(float* x) {
  x[threadIdx.x] = block_sum(x[threadIdx.x]);
  if (threadIdx.x == 0) __syncthreads();  // error: cuda-divergent-barrier
}

__global__ void beside_a_function_out_of_sight(float* x) {
  if (threadIdx.x == 0) block_sum(0);
  else __syncthreads();
}
