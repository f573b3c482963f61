// Each thread takes the value of its right neighbour, but does not wait until that is written.
__global__ void shift(float* x) {
  __shared__ float tile[65];
  tile[threadIdx.x] = x[2 * threadIdx.x];
  x[2 * threadIdx.x] = tile[threadIdx.x + 1];
}

void run(float* x) { shift<<<1, 64>>>(x); }
