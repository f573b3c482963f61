// The writer reads the value twice too, but only afterwards, so this is no shortest-path update.
// Model-labelled.
__global__ void center(const int* lengths, const float* in, float* out) {
  __shared__ float mean;
  if (blockIdx.x < lengths[blockIdx.y]) {
    if (threadIdx.x == 0)
      mean = in[0];  // error: cuda-shared-race
    atomicAdd(&out[0], in[threadIdx.x] - mean);
    atomicAdd(&out[1], mean);
  }
}
