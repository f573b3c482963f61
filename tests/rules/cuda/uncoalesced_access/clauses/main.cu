// Model-labelled: the numbers follow from sectors of 32 bytes.

// --- a row for each thread
__global__ void sums(const float* a, float* out, int n) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k];  // note: cuda-uncoalesced-access: 32 sectors of `a` for each request, where 4 would do
  out[row] = sum;
}

// --- a stride of four, after a loop
__global__ void spread(const double* a, double* out) {
  double sum = 0;
  for (int k = 0; k < 100; ++k) sum += a[k];
  out[4 * threadIdx.x] = sum;  // note: cuda-uncoalesced-access: 32 sectors of `out` for each request, where 8 would do
}
void run(const double* a, double* out) { spread<<<1, 64>>>(a, out); }

// --- the x axis of a block goes down the columns
__global__ void scale(float* a) {
  const int row = blockIdx.x * 16 + threadIdx.x, column = blockIdx.y * 16 + threadIdx.y;
  a[row * 512 + column] *= 2;  // note: cuda-uncoalesced-access: 16 sectors of `a` for each request, where 4 would do
}
void run(float* a) { scale<<<dim3(32, 32), dim3(16, 16)>>>(a); }

// --- the x axis of a block goes along the rows
__global__ void scale(float* a) {
  const int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
  a[row * 512 + column + 1] *= 2;
}
void run(float* a) { scale<<<dim3(32, 32), dim3(16, 16)>>>(a); }

// --- wide elements, members, small strides, one element for all, and loaded indices
struct Body { float position[3], mass, charge; };
__global__ void mix(const float4* a, const Body* b, const float* c, const int* places, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = a[i].x + b[i].mass + c[3 * i + 1] + c[blockIdx.x * 1000] + c[1000 * places[i]];
}

// --- a few lanes
__global__ void heads(float* a) {
  if (threadIdx.x < 4) a[1000 * threadIdx.x] = 0;
}
