// Model-labelled.
// --- no launch is in sight
__global__ void decay(int n, float rate, const float* norm, float* moment) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  *moment = rate * *moment + *norm;  // assumed: count-is-one
}

// --- a launch has many threads
__global__ void decay(int n, float rate, const float* norm, float* moment) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  *moment = rate * *moment + *norm;  // error: cuda-global-race
}
void run(int n, const float* norm, float* moment) { decay<<<(n + 63) / 64, 64>>>(n, 0.9f, norm, moment); }

// --- each thread adds an element of its own
__global__ void sum(int n, const float* x, float* total) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    *total += x[i];  // error: cuda-global-race
}

// --- the threads are counted
__global__ void count(int n, int* total) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n)
    (*total)++;  // error: cuda-global-race
}
