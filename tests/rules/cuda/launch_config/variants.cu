__global__ void work() {}
__global__ void __launch_bounds__(128) bounded() {}

constexpr int tile = 64;
void launch(int blocks, int threads) { work<<<blocks, threads>>>(); }
void choose(int threads, bool is_large) {
  if (is_large) work<<<1, threads>>>();
}

void limits(int n) {
  work<<<2147483647, 1024>>>();
  work<<<n, n>>>();
  work<<<1, dim3(tile, tile)>>>();  // error: cuda-launch-config: 4096 threads
  work<<<1, dim3(1, 1, 128)>>>();  // error: cuda-launch-config: `block.z` is 128
  work<<<dim3(1, 70000), 32>>>();  // error: cuda-launch-config: `grid.y`
  work<<<100 / 256, 256>>>();  // error: cuda-launch-config: is 0
  bounded<<<1, 128>>>();
  bounded<<<1, 256>>>();  // error: cuda-launch-config: __launch_bounds__
}

void flows(int n, bool flag) {
  dim3 block(2048);
  block.x = 256;
  work<<<1, block>>>();
  int threads = 4096;
  while (threads > n) threads /= 2;
  work<<<1, threads>>>();
  int blocks = 0;
  if (flag) blocks = 4;
  if (flag) work<<<blocks, 32>>>();
  launch(4, 256);
  choose(4096, n > 9000);
}

void guarded(const cudaDeviceProp& device) {
  const int threads = 2048;
  if (threads <= device.maxThreadsPerBlock) work<<<1, threads>>>();
  work << <1, threads >> > ();  // error: cuda-launch-config
}

__global__ void advance(int steps) {}

void count_in_a_float(int total, int stride) {
  float done, part;
  for (done = 0; done < total; done += stride) advance<<<1, 1>>>(total - done);
  for (part = 0; part < total; part += 0.5f) advance<<<1, 1>>>(total - part);  // warning: cuda-silent-conversion
}
