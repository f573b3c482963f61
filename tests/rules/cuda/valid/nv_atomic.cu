// __nv_atomic_* are built in.
// Model-labelled: nvcc 13.2 compiles it for sm_90; not run on a GPU.

// --- valid
__global__ void count(unsigned* total) {
  __nv_atomic_fetch_add(total, 1u, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
}
void run(unsigned* t) { count<<<4, 64>>>(t); }
