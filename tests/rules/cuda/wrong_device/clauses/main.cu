#include <cuda_runtime.h>

__global__ void kernel(float* x) { x[threadIdx.x] = 0; }

// --- the first GPU's properties
void run(float* x) {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);  // note: cuda-wrong-device
  kernel<<<1, properties.warpSize>>>(x);
}

// --- an attribute under a static flag
void run(float* x) {
  static bool is_set = false;
  if (!is_set) {
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);  // note: cuda-wrong-device
    is_set = true;
  }
  kernel<<<1, 32, 65536>>>(x);
}

// --- an attribute in a static initializer
void run(float* x) {
  static const cudaError_t status =
      cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);  // note: cuda-wrong-device
  kernel<<<1, 32, 65536>>>(x);
}

// --- a flag for each device
void run(float* x, int device) {
  static bool is_set[16] = {};
  if (!is_set[device]) {
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
    is_set[device] = true;
  }
  kernel<<<1, 32, 65536>>>(x);
}

// --- a program chooses its own GPU
int main() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);  // assumed: program-uses-one-gpu
}
