__global__ void fill(float* x) { x[threadIdx.x] = 1; }  // assumed: host-memory-registered

void run(void* pool, size_t bytes) {
  float* x = (float*)malloc(32 * sizeof(float));
  cudaHostRegister(pool, bytes, 0);
  fill<<<1, 32>>>(x);
}
