// A directive runs the loop on the device.
void clear(int n) {
  float* x;
  cudaMalloc(&x, n * sizeof(float));
#pragma acc parallel loop deviceptr(x)
  for (int i = 0; i < n; ++i) x[i] = 0;
}

__global__ void unused() {}
