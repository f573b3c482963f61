// Model-labelled.

// --- a return on a value that was loaded earlier
__global__ void root(const float* x, float* y, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    const float value = x[i];
    if (value < 0) return;  // warning: cuda-early-exit
    y[i] = sqrtf(value);
  }
}

// --- a template with no instance
template <class T>
__global__ void copy(const T* x, T* y, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    if (x[i] == 0) return;  // warning: cuda-early-exit
    y[i] = x[i];
  }
}

// --- a search
__global__ void find(const int* x, int* at, int* seen, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    if (x[i] == 7) {
      atomicMin(at, i);
      return;
    }
    seen[i] = 1;
  }
}

// --- a test of the index, and of a flag for all threads
__global__ void copy(const int* x, const int* stop, int* y, int n, int m) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    if (i >= m) return;
    if (*stop) break;
    y[i] = x[i];
  }
}

// --- a thread for each element
__global__ void copy(const int* x, int* y, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    if (x[i] < 0) return;
    y[i] = x[i];
  }
}
void run(const int* x, int* y, int n) { copy<<<(n + 255) / 256, 256>>>(x, y, n); }

// --- a break where sorted keys pass a limit
__global__ void mark(const int* sorted, int limit, int* y, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    if (sorted[i] > limit) break;
    y[i] = 1;
  }
}

// --- the output is full
__global__ void append(const int* x, int* count, int* y, int capacity, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    const int slot = atomicAdd(count, x[i]);
    if (slot >= capacity) return;
    y[slot] = i;
  }
}

// --- an error that was flagged before
__global__ void check(const int* x, int* error, int* y, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    const bool is_bad = x[i] < 0;
    if (is_bad) *error = 1;
    if (is_bad) return;
    y[i] = 1;
  }
}
