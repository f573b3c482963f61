// Model-labelled.

// --- a read before the guard
__global__ void twice(float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float old = x[i];  // warning: cuda-missing-bounds-guard: also runs in the threads that the guard keeps out
  if (i < n) x[i] = 2 * old;
}
void run(float* x, int n) { twice<<<(n + 255) / 256, 256>>>(x, n); }

// --- another buffer, which may have an element for each thread
__global__ void draw(unsigned* states, float* x, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  states[i] = states[i] * 1664525u + 1013904223u;
  if (i < n) x[i] = states[i];
}
void run(unsigned* states, float* x, int n) { draw<<<(n + 255) / 256, 256>>>(states, x, n); }

// --- a guard that only picks a part
__global__ void head(float* x, int part) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float old = x[i];
  if (i < part) x[i] = 2 * old;
}
void run(float* x, int blocks, int part) { head<<<blocks, 256>>>(x, part); }
