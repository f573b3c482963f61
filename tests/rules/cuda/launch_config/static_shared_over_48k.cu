// 64 KiB of static shared memory; the limit is 48 KiB.
// Model-labelled.

// --- faulty
__global__ void flip(float* x) {
  __shared__ float t[128][128];  // error: cuda-launch-config
  t[0][threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = t[0][127 - threadIdx.x];
}
void run(float* x) { flip<<<1, 128>>>(x); }

// --- repaired
__global__ void flip(float* x) {
  __shared__ float t[64][128];
  t[0][threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = t[0][127 - threadIdx.x];
}
void run(float* x) { flip<<<1, 128>>>(x); }
