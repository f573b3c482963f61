// Model-labelled.
__global__ void sum(const float* x, float* total, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, x[i]);
}

void run(const float* x, int n) {
  float* total;
  cudaMalloc(&total, sizeof(float));
  for (int round = 0; round < 3; ++round) {
    if (round > 0)
      sum<<<(n + 255) / 256, 256>>>(x, total, n);
    else
      cudaMemset(total, 0, sizeof(float));
  }
}
