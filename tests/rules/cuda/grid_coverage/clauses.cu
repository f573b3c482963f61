// Model-labelled.
#include <cassert>

__global__ void clear(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = 0;
}

__global__ void fill(float* x, int rows, int columns) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && column < columns) x[row * columns + column] = 1;
}

// --- known sizes
void run(float* x) {
  clear<<<1000 / 256, 256>>>(x, 1000);  // error: cuda-grid-coverage: covers only 768 of 1000
}

// --- divided by a larger block
void run(float* x, int n) {
  clear<<<(n + 511) / 512, 256>>>(x, n);  // warning: cuda-grid-coverage: with `n = 1001` (a guess)
}

// --- swapped axes
void run(float* x, int rows, int columns) {
  const dim3 block(16, 16), grid((rows + 15) / 16, (columns + 15) / 16);
  fill<<<grid, block>>>(x, rows, columns);  // warning: cuda-grid-coverage: but the kernel indexes that extent with axis
}

// --- swapped size arguments
void run(float* x, int rows, int columns) {
  const dim3 block(32, 8), grid((columns + 31) / 32, (rows + 7) / 8);
  fill<<<grid, block>>>(x, columns, rows);  // warning: cuda-grid-coverage: but the kernel indexes that extent with axis
}

// --- axes in order
void run(float* x, int rows, int columns) {
  const dim3 block(32, 8), grid((columns + 31) / 32, (rows + 7) / 8);
  fill<<<grid, block>>>(x, rows, columns);
}

// --- swapped axes of a square
void run(float* x, int rows, int columns) {
  assert(rows == columns);
  const dim3 block(16, 16), grid((rows + 15) / 16, (columns + 15) / 16);
  fill<<<grid, block>>>(x, rows, columns);
}

// --- one block more
void run(float* x, int n) { clear<<<n / 256 + 1, 256>>>(x, n); }

// --- asserted to divide
void run(float* x, int n) {
  assert(n % 256 == 0);
  clear<<<n / 256, 256>>>(x, n);
}

// --- one block more if there is a rest
void run(float* x, int n) {
  int blocks = n / 256;
  if (n % 256 != 0) ++blocks;
  clear<<<blocks, 256>>>(x, n);
}

// --- a second launch takes the rest
void run(float* x, int n) {
  clear<<<n / 256, 256>>>(x, n);
  clear<<<1, 256>>>(x + n / 256 * 256, n % 256);
}

// --- a grid-stride loop
__global__ void sweep(float* x, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) x[i] = 0;
}
void run(float* x, int n) { sweep<<<n / 1024, 256>>>(x, n); }

// --- the index of the store is computed from the guarded one
__global__ void transpose(const float* x, float* y, int rows, int columns) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < rows * columns) y[i % columns * rows + i / columns] = x[i];
}
void run(const float* x, float* y, int rows, int columns) {
  transpose<<<rows * columns / 256, 256>>>(x, y, rows, columns);  // warning: cuda-grid-coverage
}

// --- a warp for each row
__global__ void clear_rows(float* x, int rows) {
  const int row = blockIdx.x * 8 + threadIdx.x / 32;
  if (row < rows) x[row * 32 + threadIdx.x % 32] = 0;
}
void run(float* x, int rows) { clear_rows<<<rows / 8, 256>>>(x, rows); }  // warning: cuda-grid-coverage

// --- a warp for each row, and enough of them
__global__ void clear_rows(float* x, int rows) {
  const int row = blockIdx.x * 8 + threadIdx.x / 32;
  if (row < rows) x[row * 32 + threadIdx.x % 32] = 0;
}
void run(float* x, int rows) { clear_rows<<<(rows * 32 + 255) / 256, 256>>>(x, rows); }

// --- four elements for each thread, and enough threads
__global__ void clear_vectors(float* x, int n) {
  const int i = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
  if (i < n) *reinterpret_cast<float4*>(x + i) = float4{};
}
void run(float* x, int n) { clear_vectors<<<(n / 4 + 255) / 256, 256>>>(x, n); }

// --- the kernel multiplies back what the host has divided
__global__ void clear_heads(float* x, int heads, int size) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < heads * size) x[i] = 0;
}
void run(float* x, int width, int heads) {
  clear_heads<<<width / 256, 256>>>(x, heads, width / heads);  // warning: cuda-grid-coverage
}

// --- two elements for each thread, and an even count
__global__ void clear_pairs(float* x, int n) {
  const int i = (blockIdx.x * blockDim.x + threadIdx.x) * 2;
  if (i < n) x[i] = x[i + 1] = 0;
}
void run(float* x, int n) { clear_pairs<<<(n / 2 - 1) / 10 + 1, 10>>>(x, n); }
