// A block's reduction is called twice on one buffer, with no barrier between the calls.
// Model-labelled.
__device__ float block_sum(float value, float* partial) {
  for (int offset = 16; offset > 0; offset /= 2)
    value += __shfl_xor_sync(0xffffffff, value, offset);
  if (threadIdx.x % 32 == 0)
    partial[threadIdx.x / 32] = value;
  __syncthreads();
  return partial[0] + partial[1];
}

// --- faulty
__global__ void centre(const float* x, float* y) {
  __shared__ float partial[2];
  const float offset = x[threadIdx.x] - block_sum(x[threadIdx.x], partial) / 64;
  y[threadIdx.x] = offset / block_sum(offset * offset, partial);  // error: cuda-shared-race
}
void run(float* x, float* y) { centre<<<1, 64>>>(x, y); }

// --- repaired
__global__ void centre(const float* x, float* y) {
  __shared__ float partial[2];
  const float offset = x[threadIdx.x] - block_sum(x[threadIdx.x], partial) / 64;
  __syncthreads();
  y[threadIdx.x] = offset / block_sum(offset * offset, partial);
}
void run(float* x, float* y) { centre<<<1, 64>>>(x, y); }
