// PyTorch's floats of 16 bits, its atomics and its maths.
#pragma once

#include_next <torch-model/numbers.h>

// clang-format off
namespace c10 {

#define KERNLINT_MIX(Result, Left, Right, Wide, op)                                                \
  inline Result operator op(Left a, Right b) { return static_cast<Wide>(a) op static_cast<Wide>(b); }
#define KERNLINT_DEFINE_MIXED(H, op)                                                               \
  KERNLINT_MIX(H, const H&, const H&, float, op) KERNLINT_MIX(H, H, int, float, op)                \
  KERNLINT_MIX(H, int, H, float, op) KERNLINT_MIX(H, H, int64_t, float, op) KERNLINT_MIX(H, int64_t, H, float, op) \
  KERNLINT_MIX(float, H, float, float, op) KERNLINT_MIX(float, float, H, float, op)                \
  KERNLINT_MIX(double, H, double, double, op) KERNLINT_MIX(double, double, H, double, op)          \
  inline H& operator op##=(H& a, const H& b) { return a = a op b; }                                \
  inline float& operator op##=(float& a, const H& b) { return a = a op b; }
#define KERNLINT_DEFINE_FLOAT(H, Native, format)                                                   \
  inline H::H(float value) : x(kernlint::format.encode(value)) {}                                  \
  inline H::H(const Native& value) : x(value.__x) {}                                               \
  inline H::operator float() const { return kernlint::format.decode(x); }                          \
  inline H::operator Native() const { return Native##_raw{x}; }                                    \
  inline H operator-(const H& a) { return -float(a); }                                             \
  KERNLINT_DEFINE_MIXED(H, +) KERNLINT_DEFINE_MIXED(H, -) KERNLINT_DEFINE_MIXED(H, *) KERNLINT_DEFINE_MIXED(H, /)
KERNLINT_DEFINE_FLOAT(Half, __half, float16) KERNLINT_DEFINE_FLOAT(BFloat16, __nv_bfloat16, bfloat16)

namespace cuda::compat {
#define KERNLINT_COMPAT(name) template <class T> T name(T x) { return ::name(x); }
KERNLINT_COMPAT(abs) KERNLINT_COMPAT(exp) KERNLINT_COMPAT(log) KERNLINT_COMPAT(sqrt) KERNLINT_COMPAT(rsqrt) KERNLINT_COMPAT(tanh)
template <class T> T max(T a, T b) { return ::max(a, b); }
template <class T> T min(T a, T b) { return ::min(a, b); }
template <class T> T pow(T a, T b) { return ::pow(a, b); }
} // namespace cuda::compat

} // namespace c10

#define KERNLINT_LIMIT(H, name, bits) static constexpr H name() { return {bits, H::from_bits()}; }
#define KERNLINT_DEFINE_LIMITS(H, least, infinite, step)                                           \
  template <> struct std::numeric_limits<H> {                                                      \
    KERNLINT_LIMIT(H, min, least) KERNLINT_LIMIT(H, max, infinite - 1) KERNLINT_LIMIT(H, lowest, 0x8000 + infinite - 1) \
    KERNLINT_LIMIT(H, epsilon, step) KERNLINT_LIMIT(H, infinity, infinite) KERNLINT_LIMIT(H, quiet_NaN, 0x7fff) \
    static constexpr bool has_infinity = true, is_integer = false, is_signed = true;               \
  };
KERNLINT_DEFINE_LIMITS(c10::Half, 0x0400, 0x7c00, 0x1400) KERNLINT_DEFINE_LIMITS(c10::BFloat16, 0x0080, 0x7f80, 0x3c00)

template <class T> T at::numeric_limits<T>::lowest() { return std::numeric_limits<T>::lowest(); }
template <class T> T at::numeric_limits<T>::max() { return std::numeric_limits<T>::max(); }
template <class T> T at::numeric_limits<T>::upper_bound() {
  return std::numeric_limits<T>::has_infinity ? std::numeric_limits<T>::infinity() : max();
}
template <class T> T at::numeric_limits<T>::lower_bound() { return std::numeric_limits<T>::has_infinity ? -upper_bound() : lowest(); }

#define KERNLINT_DEFINE_GPU_ATOMIC(name, touch, result) KERNLINT_DEFINE_ATOMIC(gpuAtomic##name, touch, result, kernlint_model::Like<T> value)
KERNLINT_DEFINE_GPU_ATOMIC(Add, AtomicAdd, old + value) KERNLINT_DEFINE_GPU_ATOMIC(AddNoReturn, AtomicAdd, old + value)
KERNLINT_DEFINE_GPU_ATOMIC(Mul, AtomicAdd, old * value) KERNLINT_DEFINE_GPU_ATOMIC(Min, AtomicUpdate, kernlint::Least()(old, value))
KERNLINT_DEFINE_GPU_ATOMIC(Max, AtomicUpdate, kernlint::Greatest()(old, value))
template <class T, class Index> void at::native::fastAtomicAdd(T* data, Index index, Index, T value, bool) { atomicAdd(data + index, value); }
// clang-format on
