// Model-labelled.
#include <cassert>

__global__ void clear(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = 0;
}

// --- any size but 0
void run(float* x, int n) {
  if (n == 0) return;
  clear<<<n / 256, 256>>>(x, n);  // warning: cuda-grid-coverage
}

// --- sizes that double
void run(float* x) {
  for (int n = 1024; n <= 1 << 20; n *= 2) clear<<<n / 256, 256>>>(x, n);
}

// --- a list of sizes
void run(float* x) {
  const int sizes[] = {256, 512, 1024};
  for (int n : sizes) clear<<<n / 256, 256>>>(x, n);
}

// --- a power of two
void run(float* x, int n) {
  assert(n >= 256 && (n & (n - 1)) == 0);
  clear<<<n / 256, 256>>>(x, n);
}

// --- callers with constants
static void launch(float* x, int n) { clear<<<n / 256, 256>>>(x, n); }  // assumed: callers-fix-size
void run(float* x) { launch(x, 1024); }

// --- each thread takes an element from both ends
__global__ void reverse(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    const float first = x[i];
    x[i] = x[n - 1 - i];
    x[n - 1 - i] = first;
  }
}
void run(float* x, int n) { reverse<<<(n / 2 + 255) / 256, 256>>>(x, n); }

// --- a caller that passes on any size
static void launch(float* x, int n) { clear<<<n / 256, 256>>>(x, n); }  // warning: cuda-grid-coverage
void run(float* x, int n) { launch(x, n); }
