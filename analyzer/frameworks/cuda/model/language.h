// What nvcc gives every file: qualifiers, vector types and the built-in variables.
//
// The qualifiers are only marks, and every function may call every other. Clang would otherwise
// drop each call that crosses from device to host, such as one of `std::sqrt`.
#pragma once

#define __global__ __attribute__((annotate("kernel"), annotate("global"), global))
#define __device__ __attribute__((annotate("device")))
#define __host__ __attribute__((annotate("host")))
#define __shared__ __attribute__((annotate("shared")))
#define __constant__ __attribute__((annotate("device")))
#define __managed__ __attribute__((annotate("managed")))
#define __launch_bounds__(threads, ...) __attribute__((annotate("launch_bounds", threads)))
#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __forceinline__ inline
#define __inline_hint__
#define __grid_constant__
#define __cluster_dims__(...)
#define KERNLINT_UNPACK(...) __VA_ARGS__
#define __block_size__(block, ...) __attribute__((annotate("block_size", KERNLINT_UNPACK block)))
#define __maxnreg__(n)
#define __local_maxnreg__(n)
#define __nv_pure__
#define __device_builtin__
#define CUDARTAPI
#define CUDART_CB
#define CUDA_VERSION 13000
#define CUDART_VERSION 13000
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

// nvcc takes `__shared__ alignas(16) float x[4]`, but Clang takes only a GNU attribute in that
// place. The lambda finds the alignment whether the operand is a type or a number.
#ifndef KERNLINT_ON_HOST
#define alignas(...)                                                                               \
  __attribute__((aligned([] {                                                                      \
    alignas(__VA_ARGS__) char probe = 0;                                                           \
    return __alignof__(probe);                                                                     \
  }())))
#endif

// clang-format off
#define KERNLINT_VECTORS(name, T)                                                                  \
  struct name##1 { T x; };                                                                         \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                             \
  struct name##3 { T x, y, z; };                                                                   \
  struct __align__(sizeof(T) > 4 ? 16 : 4 * sizeof(T)) name##4 { T x, y, z, w; };                  \
  name##1 make_##name##1(T);                                                                       \
  name##2 make_##name##2(T, T);                                                                    \
  name##3 make_##name##3(T, T, T);                                                                 \
  name##4 make_##name##4(T, T, T, T);
KERNLINT_VECTORS(char, signed char) KERNLINT_VECTORS(uchar, unsigned char)
KERNLINT_VECTORS(short, short) KERNLINT_VECTORS(ushort, unsigned short)
KERNLINT_VECTORS(int, int) KERNLINT_VECTORS(uint, unsigned)
KERNLINT_VECTORS(long, long) KERNLINT_VECTORS(ulong, unsigned long)
KERNLINT_VECTORS(longlong, long long) KERNLINT_VECTORS(ulonglong, unsigned long long)
KERNLINT_VECTORS(float, float) KERNLINT_VECTORS(double, double)
// CUDA 13 puts the alignment of the widest vectors in their names.
#define KERNLINT_WIDE_VECTORS(name, T)                                                             \
  using name##4_16a = name##4;                                                                     \
  struct __align__(32) name##4_32a : name##4 {                                                     \
    name##4_32a(name##4 = {});                                                                     \
    name##4_32a(T, T, T, T);                                                                       \
  };                                                                                               \
  name##4_16a make_##name##4_16a(T, T, T, T);                                                      \
  name##4_32a make_##name##4_32a(T, T, T, T);
KERNLINT_WIDE_VECTORS(long, long) KERNLINT_WIDE_VECTORS(ulong, unsigned long)
KERNLINT_WIDE_VECTORS(longlong, long long) KERNLINT_WIDE_VECTORS(ulonglong, unsigned long long)
KERNLINT_WIDE_VECTORS(double, double)
    // clang-format on

    struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};

extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
constexpr int warpSize = 32;

using cudaStream_t = struct CUstream_st*;
namespace kernlint_model {
/// The block of a launch that gives none, as it may for a kernel with `__block_size__`.
dim3 declared_block();
} // namespace kernlint_model
/// Clang passes the operands of `<<<>>>` to one of these.
extern "C" int cudaConfigureCall(dim3, dim3 = kernlint_model::declared_block(), size_t = 0,
                                 cudaStream_t = nullptr);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3 = kernlint_model::declared_block(),
                                                size_t = 0, cudaStream_t = nullptr);
