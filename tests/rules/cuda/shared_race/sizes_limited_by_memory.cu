// The sizes are tested against the device's memory, which is not known.
// Model-labelled.
#include <cstdlib>

__global__ void transpose(const float* in, float* out, int n) {
  __shared__ float tile[32][32];
  const int x = blockIdx.x * 32, y = blockIdx.y * 32;
  tile[threadIdx.y][threadIdx.x] = in[(y + threadIdx.y) * n + x + threadIdx.x];  // error: cuda-shared-race
  out[(x + threadIdx.y) * n + y + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

void run(const float* in, float* out, int n, size_t memory) {
  if (n % 32 != 0 || n < 32 || 2 * sizeof(float) * n * n > memory)
    exit(1);
  transpose<<<dim3(n / 32, n / 32), dim3(32, 32)>>>(in, out, n);
}
