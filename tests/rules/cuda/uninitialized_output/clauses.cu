// Model-labelled.

__global__ void total(const float* x, float* sum, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(sum, x[i]);
}
void prepare(float* sum);

// --- a plain update of managed memory
__global__ void add(const float* x, float* y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += x[i];  // warning: cuda-uninitialized-output: this adds to `y`
}
void run(const float* x, int n) {
  float* y;
  cudaMallocManaged(&y, n * sizeof(float));
  add<<<(n + 255) / 256, 256>>>(x, y, n);
}

// --- the host sets it
void run(const float* x, int n) {
  float* sum;
  cudaMallocManaged(&sum, sizeof(float));
  *sum = 0;
  total<<<(n + 255) / 256, 256>>>(x, sum, n);
}

// --- code out of sight gets it
void run(const float* x, int n) {
  float* sum;
  cudaMalloc(&sum, sizeof(float));
  prepare(sum);
  total<<<(n + 255) / 256, 256>>>(x, sum, n);
}

// --- it has a second name
void run(const float* x, int n) {
  float* sum;
  cudaMalloc(&sum, sizeof(float));
  float* same = sum;
  cudaMemset(same, 0, sizeof(float));
  total<<<(n + 255) / 256, 256>>>(x, sum, n);
}

// --- the kernel sets it first
__global__ void rows(const float* x, float* y, int n, int m) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  y[i] = 0;
  for (int j = 0; j < m; ++j) y[i] += x[(size_t)i * m + j];
}
void run(const float* x, int n, int m) {
  float* y;
  cudaMalloc(&y, n * sizeof(float));
  rows<<<(n + 255) / 256, 256>>>(x, y, n, m);
}

// --- the launch is captured, and runs after the memory is cleared
void run(const float* x, int n, cudaStream_t stream) {
  float* sum;
  cudaGraph_t graph;
  cudaMalloc(&sum, sizeof(float));
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  total<<<(n + 255) / 256, 256, 0, stream>>>(x, sum, n);
  cudaStreamEndCapture(stream, &graph);
  cudaMemset(sum, 0, sizeof(float));
}
