// Only code can raise a kernel's limit, and this comment cannot: cudaFuncSetAttribute(plain, ...);
__global__ void plain(float* out) {}
__global__ void handed_on(float* out) {}
__global__ void with_flag(float* out) {}
void prepare(const void* kernel);

void run(float* out, int plain_count) {
  plain<<<1, 32, 65536>>>(out);  // error: cuda-launch-config
  prepare((const void*)&handed_on);
  handed_on<<<1, 32, 65536>>>(out);
#ifdef LARGE_TILES
  prepare((const void*)with_flag);
#endif
  with_flag<<<1, 32, 65536>>>(out);
}
