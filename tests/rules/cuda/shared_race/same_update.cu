// Model-labelled.
// --- all threads clamp to one limit
__global__ void clamp(const int* in, int* out, int n) {
  __shared__ int place;
  if (threadIdx.x == 0)
    place = in[0];
  __syncthreads();
  place = min(place, n - 1);
  out[blockIdx.x * blockDim.x + threadIdx.x] = place;
}

// --- each has a limit of its own
__global__ void clamp(const int* in, int* out, int n) {
  __shared__ int place;
  if (threadIdx.x == 0)
    place = in[0];
  __syncthreads();
  place = min(place, in[threadIdx.x]);  // error: cuda-shared-race
  out[blockIdx.x * blockDim.x + threadIdx.x] = place;
}

// --- a sum grows with each thread
__global__ void clamp(const int* in, int* out, int n) {
  __shared__ int place;
  if (threadIdx.x == 0)
    place = in[0];
  __syncthreads();
  place += n;  // error: cuda-shared-race
  out[blockIdx.x * blockDim.x + threadIdx.x] = place;
}

// --- the limit is loaded from memory that the kernel also writes
__global__ void clamp(int* limits, int* out) {
  __shared__ int place;
  if (threadIdx.x == 0)
    place = limits[2 * blockIdx.x + 1] = 7;
  __syncthreads();
  place = min(place, limits[2 * blockIdx.x]);
  out[blockIdx.x * blockDim.x + threadIdx.x] = place;
}
