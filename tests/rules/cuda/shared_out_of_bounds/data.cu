// Overruns that depend on what the kernel loads. Model-labelled.

// --- a guard on data does not limit the thread
__global__ void count(const float* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  if (x[threadIdx.x] > 0) h[threadIdx.x] = 1;  // warning: cuda-shared-out-of-bounds: if the conditions on run-time data hold
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const float* x, int* y) { count<<<1, 256>>>(x, y); }

// --- a guard on integer data
__global__ void count(const int* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  if (x[threadIdx.x] > 0) h[threadIdx.x] = 1;  // warning: cuda-shared-out-of-bounds: thread 128 writes
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const int* x, int* y) { count<<<1, 256>>>(x, y); }

// --- a guard on data, and one on the thread
__global__ void count(const float* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  if (x[threadIdx.x] > 0 && threadIdx.x < 128) h[threadIdx.x] = 1;
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const float* x, int* y) { count<<<1, 256>>>(x, y); }

// --- a loaded count limits the thread
__global__ void count(const int* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  if (threadIdx.x < x[0]) h[threadIdx.x] = 1;
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const int* x, int* y) { count<<<1, 256>>>(x, y); }

// --- a byte has more values than there are bins
__global__ void count(const unsigned char* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&h[x[threadIdx.x]], 1);  // note: cuda-shared-out-of-bounds: if `x[threadIdx.x]` is 128
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const unsigned char* x, int* y) { count<<<1, 256>>>(x, y); }

// --- a byte that is tested first
__global__ void count(const unsigned char* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  const unsigned char bin = x[threadIdx.x];
  if (bin < 128) atomicAdd(&h[bin], 1);
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const unsigned char* x, int* y) { count<<<1, 256>>>(x, y); }

// --- a byte that is halved
__global__ void count(const unsigned char* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&h[x[threadIdx.x] >> 1], 1);
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const unsigned char* x, int* y) { count<<<1, 256>>>(x, y); }

// --- a mask that is too wide
__global__ void count(const int* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&h[x[threadIdx.x] & 255], 1);  // warning: cuda-shared-out-of-bounds: updates `h[128]`
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const int* x, int* y) { count<<<1, 256>>>(x, y); }

// --- a digit of a radix sort that is too wide
__global__ void count(const unsigned* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&h[(x[threadIdx.x] >> 8) & 0xff], 1);  // warning: cuda-shared-out-of-bounds: is 32768
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const unsigned* x, int* y) { count<<<1, 256>>>(x, y); }

// --- a mask that fits
__global__ void count(const int* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&h[x[threadIdx.x] & 127], 1);
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const int* x, int* y) { count<<<1, 256>>>(x, y); }

// --- a mask that unpacks an index
__global__ void count(const int* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&h[x[threadIdx.x] & 0xffff], 1);
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const int* x, int* y) { count<<<1, 256>>>(x, y); }

// --- an index of any size
__global__ void count(const int* x, int* y) {
  __shared__ int h[128];
  if (threadIdx.x < 128) h[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&h[x[threadIdx.x]], 1);
  __syncthreads();
  y[threadIdx.x] = h[0];
}
void run(const int* x, int* y) { count<<<1, 256>>>(x, y); }
