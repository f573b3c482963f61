// Model-labelled: the numbers follow from 32 banks of 4 bytes.

// --- down a column
__global__ void transpose(float* a) {
  __shared__ float tile[32][32];
  tile[threadIdx.y][threadIdx.x] = a[threadIdx.y * 32 + threadIdx.x];
  __syncthreads();
  a[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];  // note: cuda-bank-conflict: 32-way
}
void run(float* a) { transpose<<<1, dim3(32, 32)>>>(a); }

// --- down a padded column
__global__ void transpose(float* a) {
  __shared__ float tile[32][33];
  tile[threadIdx.y][threadIdx.x] = a[threadIdx.y * 32 + threadIdx.x];
  __syncthreads();
  a[threadIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
void run(float* a) { transpose<<<1, dim3(32, 32)>>>(a); }

// --- a stride of two
__global__ void pairs(float* a) {
  __shared__ float s[128];
  s[2 * threadIdx.x] = a[threadIdx.x];  // note: cuda-bank-conflict: 2-way
}
void run(float* a) { pairs<<<1, 64>>>(a); }

// --- neighbouring doubles, vectors and bytes, and one word for all
__global__ void mix(float* a) {
  __shared__ double wide[64];
  __shared__ float4 vectors[64];
  __shared__ char bytes[64];
  wide[threadIdx.x] = bytes[threadIdx.x] = 1;
  vectors[threadIdx.x].x = 1;
  __syncthreads();
  a[threadIdx.x] = wide[0] + vectors[threadIdx.x].x + bytes[threadIdx.x];
}
void run(float* a) { mix<<<1, 64>>>(a); }

// --- a block whose size is not known
__global__ void stage(const float* a) {
  __shared__ float tile[64][64];
  tile[threadIdx.y][threadIdx.x] = a[0];
}

// --- a stride that is not known
__global__ void stage(const float* a, int stride) {
  extern __shared__ float s[];
  s[threadIdx.x * stride * 2] = a[threadIdx.x];
}

// --- lanes that get there in different iterations
__global__ void pick(float* a) {
  __shared__ float s[8][32];
  s[0][threadIdx.x] = 0;
  __syncthreads();
  for (int k = 0; k < 8; ++k)
    if (k >= threadIdx.x % 4) a[threadIdx.x] += s[k][0];
}
void run(float* a) { pick<<<1, 32>>>(a); }
