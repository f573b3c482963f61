template <class T, int N> struct Tile { T items[N]; __device__ T& operator[](int i) { return items[i]; } };
template <int N> __global__ void sum(const float* x, float* y, unsigned n) {
  __shared__ Tile<float, N> s;
  s[threadIdx.x] = blockIdx.x * N + threadIdx.x < n ? x[blockIdx.x * N + threadIdx.x] : 0;
  for (int step = N / 2; step > 0; step >>= 1) {
    __syncthreads();
    if (threadIdx.x < step) s[threadIdx.x] += s[threadIdx.x + step];
  }
  switch (threadIdx.x) { case 0: atomicAdd(y, s[0]); break; default: return; }
}
void run(unsigned n) {
  float *x, *y;
  cudaMalloc(&x, n * sizeof(float));
  cudaMalloc(&y, sizeof *y);
  [&] { sum<64><<<(n + 63) / 64, 64>>>(x, y, n); }();
}
