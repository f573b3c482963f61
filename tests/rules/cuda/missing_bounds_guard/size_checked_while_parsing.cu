// Model-labelled.
#include <cstdio>
#include <cstdlib>

// --- another size ends the program
__global__ void clear(float* x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

int main(int count, char** words) {
  int n = 64;
  for (int k = 1; k < count; ++k) {
    n = atoi(words[k]);
    if (n % 32 != 0)  // assumed: checked-size-is-multiple
      exit(1);
  }
  float* x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<(n + 31) / 32, 32>>>(x);
}

// --- another size only gets a message
__global__ void clear(float* x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }  // warning: cuda-missing-bounds-guard

int main(int count, char** words) {
  int n = 64;
  for (int k = 1; k < count; ++k) {
    n = atoi(words[k]);
    if (n % 32 != 0)
      puts("slow");
  }
  float* x;
  cudaMalloc(&x, n * sizeof(float));
  clear<<<(n + 31) / 32, 32>>>(x);
}
