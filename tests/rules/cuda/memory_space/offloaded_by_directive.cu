__global__ void unused() {}

void clear(int n) {
  float* x;
  cudaMalloc(&x, n * sizeof(float));
#  pragma   acc parallel loop \
deviceptr (x)
  for (int i = 0; i < n; ++i) x[i] = 0;  // assumed: directive-offloads-loop
}
