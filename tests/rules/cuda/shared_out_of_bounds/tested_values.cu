// Model-labelled.

// --- one case of a switch
__global__ void stage(const float* x, float* y, int kind) {
  __shared__ float s[128];
  switch (kind) {
    case 2: s[2 * threadIdx.x] = x[threadIdx.x]; break;
    case 3: s[3 * threadIdx.x] = x[threadIdx.x]; break;  // error: cuda-shared-out-of-bounds: `kind = 3`
    default: s[threadIdx.x] = x[threadIdx.x];
  }
  __syncthreads();
  y[threadIdx.x] = s[0];
}
void run(const float* x, float* y, int kind) { stage<<<1, 64>>>(x, y, kind); }

// --- a value that the host rules out
__global__ void stage(const float* x, float* y, int kind) {
  __shared__ float s[128];
  if (kind == 3) s[3 * threadIdx.x] = x[threadIdx.x];
  else s[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  y[threadIdx.x] = s[0];
}
void run(const float* x, float* y, int kind) {
  if (kind > 2) return;
  stage<<<1, 64>>>(x, y, kind);
}
