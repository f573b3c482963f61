// A pool whose location is the host gives host memory.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU; cuda_runtime_api.h:8201-8213.

// --- valid
__global__ void fill(float* x) { x[threadIdx.x] = 1; }
int main() {
  cudaMemPoolProps props{};
  props.allocType = cudaMemAllocationTypePinned;
  props.location.type = cudaMemLocationTypeHost;
  cudaMemPool_t pool;
  cudaMemPoolCreate(&pool, &props);
  float* staging;
  cudaMallocFromPoolAsync(&staging, 32 * sizeof(float), pool, 0);
  cudaStreamSynchronize(0);
  staging[0] = 1;
  float* x;
  cudaMalloc(&x, 32 * sizeof(float));
  cudaMemcpyAsync(x, staging, 32 * sizeof(float), cudaMemcpyHostToDevice, 0);
  fill<<<1, 32>>>(x);
}
