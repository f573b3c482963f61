// Model-labelled.
__global__ void reverse(float* x, int mode) {
  __shared__ float tile[64];
  if (mode == 1) {
    tile[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = tile[63 - threadIdx.x];
  } else {
    x[threadIdx.x] = 0;
  }
}

void run(float* x, int mode) {
  if (mode == 1)
    reverse<<<1, 64>>>(x, mode);
  else
    reverse<<<1, 256>>>(x, mode);
}
