// Model-labelled.
// --- a table is read before it is filled
__global__ void decode(const float* code, const unsigned char* in, float* out) {
  __shared__ float table[256];
  table[threadIdx.x] = code[threadIdx.x];  // error: cuda-shared-race: may read it through an index that depends on data
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = table[in[i]];
}

// --- a barrier stands between the fill and the read
__global__ void decode(const float* code, const unsigned char* in, float* out) {
  __shared__ float table[256];
  table[threadIdx.x] = code[threadIdx.x];
  __syncthreads();
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = table[in[i]];
}

// --- a late clear undoes a scatter
__global__ void invert(const int* order, int* out) {
  __shared__ int places[256];
  places[threadIdx.x] = -1;  // error: cuda-shared-race: may write it
  places[order[threadIdx.x]] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = places[threadIdx.x];
}

// --- the index is rounded from a float, and the array lies in a union
__global__ void mark(float step, int* out) {
  __shared__ union {
    float sums[32];
    int marks[1024];
  } storage;
  for (int j = threadIdx.x; j < 1024; j += blockDim.x)
    storage.marks[j] = -1;  // error: cuda-shared-race
  const int place = roundf(threadIdx.x * step);
  storage.marks[place] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = storage.marks[threadIdx.x];
}

// --- a histogram is read before it is complete
__global__ void count(const int* in, int* out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[in[blockIdx.x * blockDim.x + threadIdx.x] & 255], 1);
  atomicAdd(&out[threadIdx.x], bins[threadIdx.x]);  // error: cuda-shared-race
}

// --- each thread has bins of its own
__global__ void count(const int* in, int* out) {
  __shared__ int bins[64 * 4];
  for (int k = 0; k < 4; ++k)
    bins[threadIdx.x * 4 + k] = 0;
  bins[threadIdx.x * 4 + (in[threadIdx.x] & 3)] += 1;
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}
void run(const int* in, int* out) { count<<<1, 64>>>(in, out); }

// --- a loaded offset is where a second region starts
__global__ void stage(const int* offsets, const float* in, float* out) {
  extern __shared__ float memory[];
  memory[threadIdx.x] = in[threadIdx.x];
  memory[offsets[1] + threadIdx.x] = 0;
  __syncthreads();
  out[threadIdx.x] = memory[threadIdx.x + 1];
}

// --- the first element has a job of its own
__global__ void mark(const int* labels, int* out) {
  __shared__ int slots[65];
  if (threadIdx.x == 0)
    slots[0] = blockDim.x;
  slots[labels[threadIdx.x]] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = slots[threadIdx.x];
}

// --- pointer jumping in global memory
__global__ void jump(const int* parents, int* labels) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  labels[i] = labels[parents[i]];
}

// --- the data has a bias
__global__ void count(const char* digits, int* out) {
  __shared__ int bins[64 * 4];
  for (int k = 0; k < 4; ++k)
    bins[threadIdx.x * 4 + k] = 0;
  bins[threadIdx.x * 4 + (digits[threadIdx.x] - '0')] += 1;
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}
void run(const char* digits, int* out) { count<<<1, 64>>>(digits, out); }

// --- loaded slots lie past the threads' own
__global__ void stage(const float* in, const int* slots, float* out) {
  __shared__ float tile[96];
  tile[threadIdx.x] = in[threadIdx.x];  // assumed: data-points-elsewhere
  if (threadIdx.x < 32)
    tile[slots[threadIdx.x]] = 0;
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x + 32];
}
void run(const float* in, const int* slots, float* out) { stage<<<1, 64>>>(in, slots, out); }

// --- one half is gathered from the other
__global__ void gather(const float* in, const int* places, float* out) {
  __shared__ float tile[512];
  tile[256 + threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  tile[threadIdx.x] = tile[places[threadIdx.x]];
  __syncthreads();
  out[threadIdx.x] = tile[threadIdx.x];
}

// --- leaves are added to their parents, in global memory
__global__ void gather(const int* parents, const int* weights, int* totals, int leaves) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= leaves)
    return;
  totals[i] = weights[i];
  atomicAdd(&totals[parents[i]], weights[i]);
}
