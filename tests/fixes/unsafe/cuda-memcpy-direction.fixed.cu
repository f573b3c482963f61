__global__ void touch(float* x) {}

void run() {
  float values[8];
  float* device;
  cudaMalloc(&device, sizeof values);
  cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
}
