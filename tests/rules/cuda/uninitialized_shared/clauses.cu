// Model-labelled.

// --- a sum into memory that nothing has written
__global__ void sum(float* y) {
  __shared__ float s[256];
  s[threadIdx.x] += 1.0f;  // error: cuda-uninitialized-shared: thread 0 reads `s[0]` before anything has written `s`
  y[threadIdx.x] = s[threadIdx.x];
}
void run(float* y) { sum<<<1, 256>>>(y); }

// --- a counter with no launch in sight
__global__ void count(const float* x, int* y) {
  __shared__ int positive;
  if (x[threadIdx.x] > 0) atomicAdd(&positive, 1);  // error: cuda-uninitialized-shared: atomically updates
  __syncthreads();
  if (threadIdx.x == 0) y[blockIdx.x] = positive;
}

// --- an accumulator in a loop, through a helper
__device__ void add(float* to, float value) { *to += value; }  // error: cuda-uninitialized-shared
__global__ void rows(const float* x, float* y, int n) {
  __shared__ float s[64];
  for (int i = 0; i < n; ++i) add(&s[threadIdx.x], x[i * 64 + threadIdx.x]);
  y[threadIdx.x] = s[threadIdx.x];
}
void run(const float* x, float* y, int n) { rows<<<1, 64>>>(x, y, n); }

// --- one thread writes it first
__global__ void count(const float* x, int* y) {
  __shared__ int positive;
  if (threadIdx.x == 0) positive = 0;
  __syncthreads();
  if (x[threadIdx.x] > 0) atomicAdd(&positive, 1);
  __syncthreads();
  if (threadIdx.x == 0) y[blockIdx.x] = positive;
}

// --- an exchange writes it first
__global__ void count(int* y) {
  __shared__ int total;
  if (threadIdx.x == 0) atomicExch(&total, 0);
  __syncthreads();
  atomicAdd(&total, 1);
  __syncthreads();
  if (threadIdx.x == 0) y[blockIdx.x] = total;
}

// --- each iteration reads what the one before has written
__global__ void differences(const float* x, float* y, int n) {
  __shared__ float last[64];
  for (int i = 0; i < n; ++i) {
    const float value = x[i * 64 + threadIdx.x];
    if (i > 0) y[i * 64 + threadIdx.x] = value - last[threadIdx.x];
    last[threadIdx.x] = value;
  }
}
void run(const float* x, float* y, int n) { differences<<<1, 64>>>(x, y, n); }

// --- data says whether it has been written
__global__ void segments(const int* is_start, const float* x, float* y, int n) {
  __shared__ float sums[64];
  for (int i = 0; i < n; ++i) {
    float sum = x[i * 64 + threadIdx.x];
    if (!is_start[i]) sum += sums[threadIdx.x];
    sums[threadIdx.x] = sum;
    y[i * 64 + threadIdx.x] = sum;
  }
}
void run(const int* starts, const float* x, float* y, int n) { segments<<<1, 64>>>(starts, x, y, n); }

// --- a function out of sight fills it
__device__ void fill(float* tile);
__global__ void use(float* y) {
  __shared__ float tile[64];
  fill(tile);
  __syncthreads();
  y[threadIdx.x] = tile[threadIdx.x];
}
void run(float* y) { use<<<1, 64>>>(y); }

// --- it is written through a pointer that is chosen at run time
__global__ void either(const int* pick, float* y) {
  __shared__ float a[64];
  __shared__ float b[64];
  float* first = pick[0] ? a : b;
  float* second = pick[0] ? b : a;
  first[threadIdx.x] = 1.0f;
  second[threadIdx.x] = 2.0f;
  y[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}
void run(const int* pick, float* y) { either<<<1, 64>>>(pick, y); }

// --- the padding that is read is never used
__global__ void padded(const float* x, float* y) {
  __shared__ float s[65];
  s[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  const float next = s[threadIdx.x + 1];
  y[threadIdx.x] = threadIdx.x < 63 ? next : 0.0f;
}
void run(const float* x, float* y) { padded<<<1, 64>>>(x, y); }

// --- it is written as words and read as bytes
__global__ void bytes(const int* x, int* y) {
  __shared__ unsigned char s[256];
  if (threadIdx.x < 64) reinterpret_cast<int*>(s)[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  y[threadIdx.x] = s[threadIdx.x];
}
void run(const int* x, int* y) { bytes<<<1, 256>>>(x, y); }

// --- placement new writes it
#include <new>
__global__ void placed(float* y) {
  __shared__ float s[64];
  new (&s[threadIdx.x]) float(1);
  __syncthreads();
  y[threadIdx.x] = s[63 - threadIdx.x];
}
void run(float* y) { placed<<<1, 64>>>(y); }

// --- the other arm writes it before the warp meets
__global__ void halves(float* y) {
  __shared__ float s[16];
  if (threadIdx.x >= 16) {
    __syncwarp();
    y[threadIdx.x] = s[threadIdx.x - 16];
  } else {
    s[threadIdx.x] = y[threadIdx.x];
    __syncwarp();
  }
}
void run(float* y) { halves<<<1, 32>>>(y); }

// --- an atomic clears it
__global__ void cleared(int* y) {
  __shared__ int s[64];
  atomicAnd(&s[threadIdx.x], 0);  // assumed: atomic-sets-first-value
  __syncthreads();
  y[threadIdx.x] = s[63 - threadIdx.x];
}
void run(int* y) { cleared<<<1, 64>>>(y); }

// --- the first iteration discards what it reads
__global__ void running(const float* x, int n) {
  __shared__ float s[64];
  for (int i = 0; i < n; i++) {
    const float old = s[threadIdx.x];  // assumed: first-iteration-discards-read
    s[threadIdx.x] = i == 0 ? x[threadIdx.x] : old + x[i * 64 + threadIdx.x];
  }
}
void run(const float* x, int n) { running<<<1, 64>>>(x, n); }
