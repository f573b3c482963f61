// Model-labelled.
#include <cassert>

// --- a bit that is taken away
__global__ void total(const float* x, float* out, int n) {
  float sum = 0;
  const int whole = n - (n & 2);  // warning: cuda-wrong-rounding
  for (int k = 0; k < whole; k += 4)
    sum += x[k] + x[k + 1] + x[k + 2] + x[k + 3];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

// --- rounded to pairs
__global__ void total(const float* x, float* out, int n) {
  float sum = 0;
  const int whole = n & ~1;  // warning: cuda-wrong-rounding: such as 2
  for (int k = 0; k < whole; k += 4)
    sum += x[k] + x[k + 1] + x[k + 2] + x[k + 3];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

// --- rounded to the step
__global__ void total(const float* x, float* out, int n) {
  float sum = 0;
  const int whole = n - (n & 3);
  for (int k = 0; k < whole; k += 4)
    sum += x[k] + x[k + 1] + x[k + 2] + x[k + 3];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

// --- rounded to twice the step
__global__ void total(const float* x, float* out, int n) {
  float sum = 0;
  const int whole = n & ~7;
  for (int k = 0; k < whole; k += 4)
    sum += x[k] + x[k + 1] + x[k + 2] + x[k + 3];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

// --- not rounded
__global__ void total(const float* x, float* out, int n) {
  float sum = 0;
  const int whole = n;
  for (int k = 0; k < whole; k += 4)
    sum += x[k] + x[k + 1] + x[k + 2] + x[k + 3];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

// --- the last elements are tested
__global__ void total(const float* x, float* out, int n) {
  float sum = 0;
  const int whole = n & ~1;
  for (int k = 0; k < whole; k += 4)
    sum += x[k] + x[k + 1] + (k + 3 < whole ? x[k + 2] + x[k + 3] : 0);
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

// --- the limit leaves room for a whole step
__global__ void sum(const float* x, float* y, int n) {
  float total = 0;
  for (int k = 0; k < n - n % 4 - 3; k += 4) total += x[k] + x[k + 1] + x[k + 2] + x[k + 3];
  y[blockIdx.x * blockDim.x + threadIdx.x] = total;
}
