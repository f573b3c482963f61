#include <cstdlib>
#include <vector>

__global__ void touch(float* x, int n) {
  if (threadIdx.x < n) x[threadIdx.x] = 1;
}
__global__ void read(const float* x, float* y) {
  y[threadIdx.x] = x[threadIdx.x];
}
void replace(float** pointer);

float spaces(int n, float* unknown) {
  float *device, *managed, *pinned, *other;
  cudaMalloc(&device, n * sizeof(float));
  cudaMallocManaged(&managed, n * sizeof(float));
  cudaMallocHost(&pinned, n * sizeof(float));
  cudaMalloc(&other, n * sizeof(other[0]));
  replace(&other);
  touch<<<1, 32>>>(&device[1], n - 1);
  touch<<<1, 32>>>(pinned, n);
  touch<<<1, 32>>>(unknown, n);
  std::vector<float> host(n), registered(n);
  cudaHostRegister(registered.data(), n * sizeof(float), 0);
  touch<<<1, 32>>>(registered.data(), n);
  read<<<1, 32>>>(host.data(), device);  // warning: cuda-memory-space
  float sum = managed[0] + pinned[0] + other[0] + unknown[0];
  return sum + device[0];  // error: cuda-memory-space
}

void directions(int n, float* unknown) {
  float* host = (float*)malloc(n * sizeof(float));
  float* device;
  cudaMalloc((void**)&device, n * sizeof(float));
  cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyDefault);
  cudaMemcpy(unknown, host, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyHostToDevice);  // error: cuda-memcpy-direction
  cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyDeviceToDevice);  // error: cuda-memcpy-direction
}

void sizes(int n, size_t bytes, std::vector<float>& values) {
  float *a, *b, *c;
  char* text;
  cudaMalloc(&a, n * sizeof(float));
  cudaMalloc(&b, bytes);
  cudaMalloc(&text, n);
  cudaMemset(a, 0, n * 4);
  cudaMemset(b, 0, bytes);
  cudaMemset(a, 0, n);  // warning: cuda-byte-count
  cudaMalloc(&c, n * sizeof(c));  // warning: cuda-byte-count
  cudaMemcpy(b, values.data(), values.size(), cudaMemcpyHostToDevice);  // warning: cuda-byte-count
}

void pin(void* memory, size_t bytes);
void pinned_elsewhere() {
  float* host = (float*)malloc(32 * sizeof(float));
  pin(host, 32 * sizeof(float));
  touch<<<1, 32>>>(host, 32);
}
