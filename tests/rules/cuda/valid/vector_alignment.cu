// Vector types are aligned.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU.

// --- valid
static_assert(alignof(float4) == 16, "");
static_assert(alignof(int2) == 8, "");
struct Particle { float mass; float4 position; };
static_assert(sizeof(Particle) == 32, "");
__global__ void q(Particle* p) { p[threadIdx.x].mass = 1; }
