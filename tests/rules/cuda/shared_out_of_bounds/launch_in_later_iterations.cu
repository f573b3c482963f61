// Model-labelled. The first sweep of the loop meets only the second launch.
__global__ void fill(float* x) {}
__global__ void stage(float* x) {
  __shared__ float tile[64];
  tile[threadIdx.x] = x[threadIdx.x];  // error: cuda-shared-out-of-bounds: one block of 128
}
void pick(float* x, int kind) {
  if (kind == 1) fill<<<1, 64>>>(x);
}
struct Progress { bool is_started = false; };
void run(float* x, int kind, int steps) {
  Progress progress;
  for (int step = 0; step < steps; ++step) {
    if (progress.is_started) stage<<<1, 128>>>(x);
    pick(x, kind);
    progress.is_started = true;
  }
}
