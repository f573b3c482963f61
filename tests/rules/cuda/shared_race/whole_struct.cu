// Model-labelled.
// --- a vector is stored whole, and a neighbour reads one field
__global__ void shift(const float4* in, float* out) {
  __shared__ float4 points[64];
  points[threadIdx.x] = in[threadIdx.x];  // error: cuda-shared-race
  out[threadIdx.x] = points[63 - threadIdx.x].x;
}
void run(const float4* in, float* out) { shift<<<1, 64>>>(in, out); }

// --- neighbours use different fields
__global__ void shift(const float4* in, float4* out) {
  __shared__ float4 points[64];
  points[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  points[threadIdx.x].y = points[63 - threadIdx.x].x;
  __syncthreads();
  out[threadIdx.x] = points[threadIdx.x];
}
void run(const float4* in, float4* out) { shift<<<1, 64>>>(in, out); }
