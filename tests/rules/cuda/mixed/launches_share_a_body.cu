// Each launch of a kernel is checked with its own sizes and memory, whatever the others have.
__global__ void fill(float* x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] = n;  // warning: cuda-missing-bounds-guard
}

__global__ void stage(float* out) {
  __shared__ float tile[128];
  tile[threadIdx.x] = 1;  // error: cuda-shared-out-of-bounds
}

__global__ void clear(float* x) {
  x[threadIdx.x] = 0;
}

void run() {
  float *large, *small;
  cudaMalloc(&large, 1024 * sizeof(float));
  cudaMalloc(&small, 1000 * sizeof(float));
  fill<<<4, 256>>>(large, 1024);
  fill<<<4, 256>>>(small, 1000);
  fill<<<2, 256>>>(small, 512);

  stage<<<1, 128>>>(large);
  stage<<<1, 256>>>(large);

  float on_host[32];
  clear<<<1, 32>>>(large);
  clear<<<1, 32>>>(on_host);  // warning: cuda-memory-space
}
