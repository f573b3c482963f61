// Model-labelled.
// --- a plain store against atomics
__global__ void count(int* out) {
  __shared__ int total;
  if (threadIdx.x == 0)
    total = 0;  // error: cuda-shared-race
  atomicAdd(&total, 1);
  __syncthreads();
  out[threadIdx.x] = total;
}
void run(int* out) { count<<<1, 128>>>(out); }

// --- barriers stand between them
__global__ void count(int* out) {
  __shared__ int total;
  if (threadIdx.x == 0)
    total = 0;
  __syncthreads();
  atomicAdd(&total, 1);
  __syncthreads();
  out[threadIdx.x] = total;
}
void run(int* out) { count<<<1, 128>>>(out); }
