__global__ void stages(float* x, int count) { x[threadIdx.x] = count; }

void run(float* x, int n) {
  stages<<<1, 32>>>(x, log2((double)n));  // assumed: exact-root-or-logarithm
  stages<<<1, 32>>>(x, log((double)n));  // warning: cuda-silent-conversion: loses its fraction
}
