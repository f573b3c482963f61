// The grid rounds down; Triton has triton-grid-coverage for this.
// Model-labelled.

// --- faulty
__global__ void clear(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = 0;
}
void run(int n) {
  float* x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<n / 256, 256>>>(x, n);  // warning: cuda-grid-coverage
}

// --- repaired
__global__ void clear(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = 0;
}
void run(int n) {
  float* x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<(n + 255) / 256, 256>>>(x, n);
}
