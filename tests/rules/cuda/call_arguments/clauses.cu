#include <cmath>

// --- too few
__device__ float blend(float a, float b, float weight) { return a + weight * (b - a); }
__global__ void mix(float* x) {
  x[threadIdx.x] = blend(x[threadIdx.x], 1.0f);  // error: cuda-call-arguments: passes 2 arguments, but `blend` needs 3
}

// --- too many for each overload, with a default
__device__ float scale(float a, float by = 2) { return a * by; }
__device__ float scale() { return 1; }
__global__ void mix(float* x) {
  x[threadIdx.x] = scale(x[threadIdx.x], 1.0f, 2.0f);  // error: cuda-call-arguments: takes at most 2
}

// --- a misplaced parenthesis in a function of the standard library
__global__ void clamp(float* x) {
  x[threadIdx.x] = fmaxf(std::abs(x[threadIdx.x], 1.0f));  // error: cuda-call-arguments: `abs` takes at most 1
}

// --- an inactive `#if` has the overload [partly checked]
__device__ float squares(float a, float b) { return a * a + b * b; }
#if DIMENSIONS == 3
__device__ float squares(float a, float b, float c) { return squares(a, b) + c * c; }
#endif
__global__ void length(float* x) { x[threadIdx.x] = squares(x[threadIdx.x], 1.0f, 2.0f); }

// --- a macro drops an argument in this build [partly checked]
#ifdef WITH_DEPTH
#define AND_DEPTH , 2.0f
#else
#define AND_DEPTH
#endif
__device__ float squares(float a, float b) { return a * a + b * b; }
__global__ void length(float* x) { x[threadIdx.x] = squares(x[threadIdx.x] AND_DEPTH); }

// --- a missing header may have the overload [partly checked]
#include "norms.h"
__device__ float squares(float a, float b) { return a * a + b * b; }
__global__ void length(float* x) { x[threadIdx.x] = squares(x[threadIdx.x]); }

// --- host code is the compiler's business [partly checked]
float twice(float a) { return 2 * a; }
__global__ void fill(float* x, float value) { x[threadIdx.x] = value; }
float run() { return twice(1.0f, 2.0f); }

// --- an inactive `#include` may have the overload [partly checked]
#if DIMENSIONS == 3
#include "three.h"
#endif
__device__ float squares(float a, float b) { return a * a + b * b; }
__global__ void length(float* x) { x[threadIdx.x] = squares(x[threadIdx.x], 1.0f, 2.0f); }
