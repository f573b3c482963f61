// Model-labelled.
__global__ void pad(float* padded, const float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  padded[i] = 0;
  if (i < n) padded[i] = x[i];
}

__global__ void increment(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) asm("exit;");
  const float value = x[i];
  if (i < n) x[i] = value + 1;
}

void run(float* padded, float* x, int n) {
  pad<<<(n + 255) / 256, 256>>>(padded, x, n);
  increment<<<(n + 255) / 256, 256>>>(x, n);
}
