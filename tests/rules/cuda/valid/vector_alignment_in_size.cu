// float4 is aligned to 16, so the struct has 32 bytes and the launch gives 256.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU; the size was checked by
// static_assert.

// --- valid
struct Particle { float mass; float4 position; };   // 32 bytes: float4 is aligned to 16
__global__ void q(float* x) {
  extern __shared__ float words[];
  words[threadIdx.x] = x[threadIdx.x];
}
void run(float* x) { q<<<1, 64, 8 * sizeof(Particle)>>>(x); }
