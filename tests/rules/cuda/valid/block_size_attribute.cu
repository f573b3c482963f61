// __block_size__ is an attribute of CUDA 13.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU.

// --- valid
__global__ void __launch_bounds__(256, 2, 2) q(float* x) { x[threadIdx.x] = 0; }
__global__ void __block_size__((128, 1, 1)) r(float* x) { x[threadIdx.x] = 0; }
void run(float* x) { q<<<2, 256>>>(x); r<<<2>>>(x); }
