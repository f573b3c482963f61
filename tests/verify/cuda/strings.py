import cupy as cp

SOURCE = r"""
extern "C" __global__ void double_all(float* values, int n) { // verify: passed
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] *= 2;
}

extern "C" __global__ void fold(float* values, int n) { // verify: failed: they race
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[(int)sqrtf(i)] += 1; // <- fault
}
"""
module = cp.RawModule(code=SOURCE)


def main(n):
    values = cp.ones(n, cp.float32)
    module.get_function("double_all")(((n + 63) // 64,), (64,), (values, cp.int32(n)))
    module.get_function("fold")(((n + 63) // 64,), (64,), (values, cp.int32(n)))
