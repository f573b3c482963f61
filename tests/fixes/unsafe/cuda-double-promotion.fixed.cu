__global__ void decay(float* x, int steps) {
  for (int k = 0; k < steps; ++k) x[threadIdx.x] = 0.9f * x[threadIdx.x] + 1e-3f;
}
