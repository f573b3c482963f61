// Model-labelled.

// --- a break on a value that was loaded earlier
__global__ void root(const float* x, float* y, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    const float value = x[i];
    if (value < 0) break;  // warning: cuda-early-exit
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
