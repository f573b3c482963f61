// Model-labelled.
// --- only the writer uses what all threads load
__global__ void raise(const int* in, int* out) {
  __shared__ int bounds[2];
  if (threadIdx.x < 2)
    bounds[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  const int low = bounds[0], high = bounds[1];
  if (threadIdx.x == 0)
    bounds[0] = low > high ? low : high;
  __syncthreads();
  out[threadIdx.x] = bounds[0];
}

// --- the writer uses it under a test of its own
__global__ void drain(const int* in, int* out) {
  __shared__ int total;
  if (threadIdx.x == 0)
    total = in[0];
  __syncthreads();
  const int twice = 2 * total;
  if (threadIdx.x == 0)
    out[0] = twice;
  if (threadIdx.x == 0)
    total = 0;
  __syncthreads();
  out[1 + threadIdx.x] = total;
}

// --- another thread uses it
__global__ void drain(const int* in, int* out) {
  __shared__ int total;
  if (threadIdx.x == 0)
    total = in[0];
  __syncthreads();
  const int twice = 2 * total;
  if (threadIdx.x == 1)
    out[0] = twice;
  if (threadIdx.x == 0)
    total = 0;  // error: cuda-shared-race
  __syncthreads();
  out[1 + threadIdx.x] = total;
}

// --- all threads use it later
__global__ void raise(const int* in, int* out) {
  __shared__ int bound;
  if (threadIdx.x == 0)
    bound = in[0];
  __syncthreads();
  const int old = bound;
  if (threadIdx.x == 0)
    bound = old + 1;  // error: cuda-shared-race
  __syncthreads();
  out[threadIdx.x] = bound - old;
}
