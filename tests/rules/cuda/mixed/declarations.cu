#include <cmath>

template <class T> __global__ void axpy(T a, const T* x, T* y) { y[threadIdx.x] += a * x[threadIdx.x]; }
template <class A, class B> __global__ void mixed(const A* x, B* y) {}
template <class T> __global__ void twin(T* x, T* y) {}
__global__ void twin(float* x, int* y) {}

void deduce(float* f, double* d, int* i) {
  axpy<<<1, 32>>>(2.0f, f, f);
  axpy<<<1, 32>>>(2.0, f, f);  // error: cuda-template-conflict: `T`
  axpy<<<1, 32>>>(2.0f, f, d);  // error: cuda-template-conflict: `float` and `double`
  axpy<float><<<1, 32>>>(2.0, f, f);
  mixed<<<1, 32>>>(f, i);
  twin<<<1, 32>>>(f, i);
}

__device__ void nothing() {}
__device__ int one() { return 1; }
__global__ int typed() { return 0; }  // error: cuda-kernel-returns
__global__ void valued(int n) {
  if (n) return;
  if (n > 1) return nothing();
  auto twice = [](int x) { return 2 * x; };
  return twice(one());  // error: cuda-kernel-returns
}

__global__ void scale(float* x, int n, float by, unsigned char level) {}
void convert(float* x, float ratio, size_t count) {
  scale<<<1, 32>>>(x, count, 0.1, 255);
  scale<<<1, 32>>>(x, 4.0, 1, 0);
  scale<<<1, 32>>>(x, (int)ratio, ratio, 0);
  scale<<<1, 32>>>(x, std::ceil(ratio), ratio, 0);
  scale<<<1, 32>>>(x, ratio, 1.0f, 0);  // warning: cuda-silent-conversion
  scale<<<1, 32>>>(x, 1, 1.0f, 300);  // warning: cuda-silent-conversion: does not fit
}

__global__ void halve(float* x, int n) {
  float factor = 0.5;
  x[threadIdx.x] *= 0.1;
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    x[i] = x[i] * factor + (float)0.1;
    x[i] = x[i] * 0.1;  // note: cuda-double-promotion
  }
}
__global__ void precise(float* x, int n) {
  double sum = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) x[i] = x[i] * 0.1;
}
