// Model-labelled.

// --- the size at which it wraps
__global__ void fill(float* x, int rows, int columns) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && column < columns)
    x[row * columns + column] = 1;  // note: cuda-narrow-offset: once `rows * columns` passes 2^31
}

// --- the usual flat index
__global__ void clear(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = 0;
}

// --- a number for each block
__global__ void mark(int* done) {
  if (threadIdx.x == 0) done[blockIdx.y * gridDim.x + blockIdx.x] = 1;
}
