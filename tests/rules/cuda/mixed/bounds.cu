#include <cassert>

__global__ void unguarded(float* x) {
  x[blockIdx.x * blockDim.x + threadIdx.x] = 0;  // warning: cuda-missing-bounds-guard: `n = 1001`
}
__global__ void asserted(float* x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
__global__ void in_fours(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n / 4) reinterpret_cast<float4*>(x)[i] = make_float4(0, 0, 0, 0);
}
__global__ void one_axis(float* x, int width) {
  const int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
  if (column < width) x[row * width + column] = 0;  // warning: cuda-missing-bounds-guard
}
__global__ void unrelated(float* x, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) x[i + 1] = 0;
}

void sized(int n, int m) {
  float *x, *image;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&image, n * m * sizeof(float));
  unguarded<<<(n + 255) / 256, 256>>>(x);
  in_fours<<<(n + 255) / 256, 256>>>(x, n);
  one_axis<<<dim3((m + 15) / 16, (n + 15) / 16), dim3(16, 16)>>>(image, m);
  unrelated<<<(m + 255) / 256, 256>>>(x, m);
  assert(n % 256 == 0);
  asserted<<<(n + 255) / 256, 256>>>(x);
}

__global__ void loose(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;  // warning: cuda-missing-bounds-guard: off by one
  x[i] = 0;
}
__global__ void inclusive(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) x[i] = 0;
}
void foreign(float* x, int n) {
  loose<<<(n + 255) / 256, 256>>>(x, n);
  inclusive<<<(n + 256) / 256, 256>>>(x, n);
}

__global__ void halo(float* x) {
  __shared__ float tile[128], grid[8][16];
  const float* flat = &grid[0][0];
  x[threadIdx.x] = flat[threadIdx.x];
  x[threadIdx.x] += tile[threadIdx.x - 1];  // error: cuda-shared-out-of-bounds: `tile[-1]`
}
__global__ void any_block(float* x) {
  __shared__ float tile[16];
  tile[threadIdx.x] = x[threadIdx.x];
}
__global__ void dynamic(double* x) {
  extern __shared__ char raw[];
  reinterpret_cast<double*>(raw)[threadIdx.x] = x[threadIdx.x];
}
void shared(float* x, double* y, int threads, size_t bytes) {
  halo<<<1, 128>>>(x);
  any_block<<<1, threads>>>(x);
  dynamic<<<1, threads, threads * sizeof(double)>>>(y);
  dynamic<<<1, threads, bytes>>>(y);
  dynamic<<<1, threads, threads>>>(y);  // error: cuda-dynamic-shared-size
}

__global__ void hashed(int* table) { atomicAdd(&table[(blockIdx.x * 2000000011u) % 64], 1); }
__global__ void wide(char* table, int width) { table[size_t(blockIdx.x) * width] = 0; }
__global__ void narrow(char* table, int width) { table[blockIdx.x * width] = 0; }  // warning: cuda-index-overflow
void large(char* table, int* bins, int rows) {
  hashed<<<1000, 1>>>(bins);
  wide<<<1 << 20, 1>>>(table, 1 << 13);
  narrow<<<1 << 20, 1>>>(table, 1 << 13);
}

__global__ void few_groups(const int* ends, int groups) {
  __shared__ int sizes[32];
  if (threadIdx.x == 0)
    for (int g = 0; g < groups; ++g) sizes[g] = ends[g];
}

void launch_few_groups(const int* ends, int rows, int groups) {
  few_groups<<<rows / 128 + groups, 128>>>(ends, groups);
}

__global__ void whole_blocks(float* x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

void launch_on_a_power_of_two(int power) {
  const int size = 1 << power;
  float* x;
  cudaMalloc(&x, size * sizeof(float));
  whole_blocks<<<(size + 63) / 64, 64>>>(x);
}
