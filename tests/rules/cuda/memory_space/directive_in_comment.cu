// A comment, a string or a variable is no directive: #pragma acc parallel loop deviceptr(x)
__global__ void unused() {}

void clear(int n) {
  const char* deviceptr = "#pragma omp target is_device_ptr(x)";
  float* x;
  cudaMalloc(&x, n * sizeof(float));
#pragma unroll
  for (int i = 0; i < n; ++i) x[i] = 0;  // error: cuda-memory-space
}
