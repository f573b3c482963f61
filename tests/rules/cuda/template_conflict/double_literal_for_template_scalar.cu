// Inside a launcher template, the literal 0.5 deduces double while the array deduces float.
// Ran on nvcc 13.0, which rejects the fault and compiles the repair.
// With the fault: error: no instance of function template "blas::scal_kernel" matches the argument
// list

#include <cuda_runtime.h>
#include <cstdio>

// --- faulty
namespace blas {
template <typename Scalar>
__global__ void scal_kernel(Scalar* x, Scalar alpha, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) x[i] *= alpha;
}

template <typename Scalar>
void halve(Scalar* x, int n, cudaStream_t stream) {
  scal_kernel<<<4, 64, 0, stream>>>(x, 0.5, n);  // error: cuda-template-conflict
}
}  // namespace blas

int main() {
  const int n = 1000;
  double* wide;
  float* narrow;
  cudaMalloc(&wide, n * sizeof(double));
  cudaMalloc(&narrow, n * sizeof(float));
  cudaMemset(wide, 0, n * sizeof(double));
  cudaMemset(narrow, 0, n * sizeof(float));
  blas::halve(wide, n, nullptr);
  blas::halve(narrow, n, nullptr);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}

// --- repaired
namespace blas {
template <typename Scalar>
__global__ void scal_kernel(Scalar* x, Scalar alpha, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) x[i] *= alpha;
}

template <typename Scalar>
void halve(Scalar* x, int n, cudaStream_t stream) {
  scal_kernel<<<4, 64, 0, stream>>>(x, Scalar(0.5), n);
}
}  // namespace blas

int main() {
  const int n = 1000;
  double* wide;
  float* narrow;
  cudaMalloc(&wide, n * sizeof(double));
  cudaMalloc(&narrow, n * sizeof(float));
  cudaMemset(wide, 0, n * sizeof(double));
  cudaMemset(narrow, 0, n * sizeof(float));
  blas::halve(wide, n, nullptr);
  blas::halve(narrow, n, nullptr);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
