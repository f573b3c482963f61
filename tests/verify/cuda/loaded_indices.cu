// Each kernel has a fault at an index that it loads from memory.
constexpr int threads = 64;

__global__ void follow(const float* in, float* out) { // verify: failed: index 64 of `next` or `tile`
  __shared__ float tile[threads];
  __shared__ int next[threads];
  const int t = threadIdx.x;
  tile[t] = in[t];
  next[threads - 1 - t] = t + 1;
  __syncthreads();
  out[t] = tile[next[t]]; // <- fault
}

__constant__ const int reversed_bits[8] = {0, 4, 2, 6, 1, 5, 3, 6};

__global__ void bit_reverse(const float* in, float* out) { // verify: failed: they race
  const int t = threadIdx.x;
  out[t / 8 * 8 + reversed_bits[t % 8]] = in[t]; // <- fault
}

__global__ void enqueue(const float* in, float* out) { // verify: failed: index 32 of `queue`
  __shared__ float queue[32];
  __shared__ int length;
  const int t = threadIdx.x;
  if (t == 0)
    length = 0;
  __syncthreads();
  if (t % 4 != 0)
    queue[atomicAdd(&length, 1)] = in[t]; // <- fault
  __syncthreads();
  out[t] = queue[t % 32];
}

__global__ void compact(const float* in, float* out) { // verify: failed: index 32 of `kept`
  __shared__ int counts[threads];
  __shared__ float kept[threads / 2];
  const int t = threadIdx.x;
  counts[t] = t % 2;
  for (int step = 1; step < threads; step *= 2) {
    __syncthreads();
    const int before = t >= step ? counts[t - step] : 0;
    __syncthreads();
    counts[t] += before;
  }
  if (t % 2 == 1)
    kept[counts[t]] = in[t]; // <- fault
  __syncthreads();
  out[t] = kept[t / 2];
}

__global__ void jump(const float* in, float* out) { // verify: failed: they race
  __shared__ int parent[threads];
  __shared__ float weight[threads];
  const int t = threadIdx.x;
  parent[threads - 1 - t] = (threads - 1 - t) / 2;
  weight[t] = in[t];
  __syncthreads();
  weight[t] += weight[parent[t]]; // <- fault
  out[t] = weight[t];
}

__global__ void rank_sort(const float* in, float* out) { // verify: failed: they race
  __shared__ int keys[threads];
  const int t = threadIdx.x;
  keys[t] = t * t % 17;
  __syncthreads();
  int rank = 0;
  for (int k = 0; k < threads; ++k)
    rank += keys[k] < keys[t];
  out[rank] = in[t]; // <- fault
}

__global__ void decode(const float* in, float* out) { // verify: failed: index -128 of `table`
  __shared__ float table[256];
  __shared__ signed char codes[threads];
  const int t = threadIdx.x;
  for (int k = t; k < 256; k += threads)
    table[k] = in[t] * k;
  codes[threads - 1 - t] = 4 * (threads - 1 - t);
  __syncthreads();
  out[t] = table[codes[t]]; // <- fault
}

__global__ void gather_half(const float* in, float* out) { // verify: failed: nothing has written
  __shared__ float tile[threads];
  __shared__ int sources[threads];
  const int t = threadIdx.x;
  if (t < threads / 2)
    tile[t] = in[t];
  sources[threads - 1 - t] = t / 2 + 1;
  __syncthreads();
  out[t] = tile[sources[t]]; // <- fault
}

__device__ const int stencil[3] = {-1, 0, 1};

__global__ void smooth(const float* in, float* out) { // verify: failed: index -1 of `in`
  const int t = threadIdx.x;
  float sum = 0;
  for (int k = t % 2; k < 3 && t < threads - 1; ++k)
    sum += in[t + stencil[k]]; // <- fault
  out[t] = sum;
}

__global__ void row_sums(const int* starts, const float* in, float* out) { // verify: failed: index 64 of `in`
  const int row = threadIdx.x;
  float sum = 0;
  for (int k = starts[row]; k <= starts[row + 1]; ++k)
    sum += in[k]; // <- fault
  out[row] = sum;
}

void run(const float* values, const int* row_starts) {
  float *in, *out;
  int* starts;
  cudaMalloc(&in, threads * sizeof(float));
  cudaMalloc(&out, threads * sizeof(float));
  cudaMalloc(&starts, (threads + 1) * sizeof(int));
  cudaMemcpy(in, values, threads * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(starts, row_starts, (threads + 1) * sizeof(int), cudaMemcpyHostToDevice);
  follow<<<1, threads>>>(in, out);
  bit_reverse<<<1, threads>>>(in, out);
  enqueue<<<1, threads>>>(in, out);
  compact<<<1, threads>>>(in, out);
  jump<<<1, threads>>>(in, out);
  rank_sort<<<1, threads>>>(in, out);
  decode<<<1, threads>>>(in, out);
  gather_half<<<1, threads>>>(in, out);
  smooth<<<1, threads>>>(in, out);
  row_sums<<<1, threads>>>(starts, in, out);
}
