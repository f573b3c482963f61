// A plain read that only decides whether the atomic is needed. Model-labelled.
__global__ void largest(const int* x, int* y) {
  __shared__ int best;
  if (threadIdx.x == 0) best = 0;
  __syncthreads();
  const int seen = best;
  atomicMax(&best, max(seen, x[threadIdx.x]));  // assumed: read-before-atomic
  __syncthreads();
  if (threadIdx.x == 0) y[0] = best;
}
void run(const int* x, int* y) { largest<<<1, 64>>>(x, y); }
