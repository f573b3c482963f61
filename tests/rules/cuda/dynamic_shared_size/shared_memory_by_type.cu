// An array is sized by the launch if its type has no length, however that is spelled.
using Floats = float[];

__global__ void by_alias(float* out) {
  extern __shared__ Floats tile;
  tile[threadIdx.x] = 1;
}

template <int N>
__global__ void by_argument(float* out) {
  static __shared__ float tile[N];
  tile[threadIdx.x] = 1;
}

template <int N>
void run_any(float* out) { by_argument<N><<<1, 32>>>(out); }

void run(float* out) { by_alias<<<1, 32>>>(out); }  // error: cuda-dynamic-shared-size
