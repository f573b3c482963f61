// cuda::atomic_ref has +=.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU.

// --- valid
#include <cuda/atomic>
__global__ void count(unsigned* total) {
  cuda::atomic_ref<unsigned, cuda::thread_scope_device> a(*total);
  a += 1;
}
void run(unsigned* t) { count<<<4, 64>>>(t); }
