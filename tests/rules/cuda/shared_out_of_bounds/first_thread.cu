// With no launch in sight, an overrun counts if even the first thread of a block has it.
// Model-labelled.
// --- the stride alone passes the end
__global__ void clear(int* out) {
  __shared__ int counts[16];
  for (int j = 0; j < 4; ++j)
    counts[threadIdx.x + j * 64] = 0;  // error: cuda-shared-out-of-bounds: thread 0
  __syncthreads();
  out[0] = counts[0];
}

// --- a block of 64 fits
__global__ void clear(int* out) {
  __shared__ int counts[256];
  for (int j = 0; j < 4; ++j)
    counts[threadIdx.x + j * 64] = 0;
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = counts[0];
}

// --- the caller chooses the count
__global__ void clear(int* out, int n) {
  __shared__ int counts[16];
  for (int j = threadIdx.x; j < n; j += blockDim.x)
    counts[j] = 0;
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = counts[0];
}
