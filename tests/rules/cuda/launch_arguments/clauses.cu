// Model-labelled.
template <typename T>
__global__ void fill(T* x, T value, int offset = 0) { x[threadIdx.x + offset] = value; }

// --- too many
__global__ void clear(float* x) { x[threadIdx.x] = 0; }
void run(float* x) { clear<<<1, 32>>>(x, 32); }  // error: cuda-launch-arguments: takes 1

// --- too few for a template
void run(float* x) { fill<<<1, 32>>>(x); }  // error: cuda-launch-arguments: takes 2

// --- a default fills the last
void run(float* x) { fill<<<1, 32>>>(x, 1.0f); }
