// Where a launch's values select the code, the launches do not share a body.
__global__ void either(float* first, float* second, int mode) {
  float* x = mode == 1 ? first : second;
  x[threadIdx.x] = 0;  // warning: cuda-missing-bounds-guard
}

__global__ void unless_empty(float* x, const float* table, int count) {
  if (count > 0) x[threadIdx.x] = table[0];
}

__global__ void by_case(float* x, const float* table, int mode) {
  switch (mode) {
    case 0: x[threadIdx.x] = 0; break;
    default: x[threadIdx.x] = table[0];
  }
}

__global__ void after_wrapping(float* x, const float* table, unsigned count) {
  if (count - 1 < 8) x[threadIdx.x] = table[0];
}

void run() {
  float *large, *small;
  cudaMalloc(&large, 64 * sizeof(float));
  cudaMalloc(&small, 32 * sizeof(float));
  either<<<1, 64>>>(large, small, 1);
  either<<<1, 64>>>(large, small, 2);

  // None of these reads the host's table.
  float on_host[1];
  unless_empty<<<1, 64>>>(large, on_host, 0);
  by_case<<<1, 64>>>(large, on_host, 0);
  after_wrapping<<<1, 64>>>(large, on_host, 0);
}
