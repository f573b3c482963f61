// PyTorch's element types, and the atomics and maths that it adds for kernels.
#pragma once

#include <cuda-model/half.h>

// clang-format off
namespace c10 {}
namespace at { using namespace c10; }
namespace torch { using namespace at; }

namespace c10 {

#define KERNLINT_MIXED(H, op)                                                                      \
  H operator op(const H&, const H&), operator op(H, int), operator op(int, H),                     \
      operator op(H, int64_t), operator op(int64_t, H);                                            \
  float operator op(H, float), operator op(float, H);                                              \
  double operator op(H, double), operator op(double, H);                                           \
  H& operator op##=(H&, const H&);                                                                 \
  float& operator op##=(float&, const H&);
#define KERNLINT_FLOAT(H, Bits, ...)                                                               \
  struct H {                                                                                       \
    struct from_bits_t {};                                                                         \
    static constexpr from_bits_t from_bits() { return {}; }                                        \
    H() = default;                                                                                 \
    H(float);                                                                                      \
    constexpr H(Bits bits, from_bits_t) : x(bits) {}                                               \
    operator float() const;                                                                        \
    __VA_ARGS__                                                                                    \
    Bits x;                                                                                        \
  };                                                                                               \
  H operator-(const H&);                                                                           \
  KERNLINT_MIXED(H, +) KERNLINT_MIXED(H, -) KERNLINT_MIXED(H, *) KERNLINT_MIXED(H, /)
KERNLINT_FLOAT(Half, uint16_t, Half(const __half&); operator __half() const;)
KERNLINT_FLOAT(BFloat16, uint16_t, BFloat16(const __nv_bfloat16&); explicit operator __nv_bfloat16() const;)
KERNLINT_FLOAT(Float8_e4m3fn, uint8_t) KERNLINT_FLOAT(Float8_e4m3fnuz, uint8_t)
KERNLINT_FLOAT(Float8_e5m2, uint8_t) KERNLINT_FLOAT(Float8_e5m2fnuz, uint8_t)
KERNLINT_FLOAT(Float8_e8m0fnu, uint8_t)

template <class T> struct alignas(2 * sizeof(T)) complex {
  using value_type = T;
  complex() = default;
  constexpr complex(const T& re, const T& im = T()) : real_(re), imag_(im) {}
  template <class U> complex(const complex<U>&);
  T real() const, imag() const;
  void real(T), imag(T);
  explicit operator bool() const;
  T real_, imag_;
};
#define KERNLINT_COMPLEX(op)                                                                       \
  template <class T, class U> complex<T> operator op(const complex<T>&, const U&);                 \
  template <class T, class U, class = std::enable_if_t<std::is_arithmetic_v<U>>>                   \
  complex<T> operator op(const U&, const complex<T>&);                                             \
  template <class T, class U> complex<T>& operator op##=(complex<T>&, const U&);
KERNLINT_COMPLEX(+) KERNLINT_COMPLEX(-) KERNLINT_COMPLEX(*) KERNLINT_COMPLEX(/)
template <class T> complex<T> operator-(const complex<T>&);

#define KERNLINT_SCALAR_TYPES(each)                                                                \
  each(uint8_t, Byte, 0) each(int8_t, Char, 1) each(int16_t, Short, 2) each(int, Int, 3)           \
  each(int64_t, Long, 4) each(c10::Half, Half, 5) each(float, Float, 6) each(double, Double, 7)    \
  each(c10::complex<c10::Half>, ComplexHalf, 8) each(c10::complex<float>, ComplexFloat, 9)         \
  each(c10::complex<double>, ComplexDouble, 10) each(bool, Bool, 11)                               \
  each(c10::BFloat16, BFloat16, 15) each(c10::Float8_e5m2, Float8_e5m2, 23)                        \
  each(c10::Float8_e4m3fn, Float8_e4m3fn, 24) each(c10::Float8_e5m2fnuz, Float8_e5m2fnuz, 25)      \
  each(c10::Float8_e4m3fnuz, Float8_e4m3fnuz, 26) each(uint16_t, UInt16, 27)                       \
  each(uint32_t, UInt32, 28) each(uint64_t, UInt64, 29) each(c10::Float8_e8m0fnu, Float8_e8m0fnu, 44)
#define KERNLINT_ENUMERATOR(T, name, code) name = code,
enum class ScalarType : int8_t {
  KERNLINT_SCALAR_TYPES(KERNLINT_ENUMERATOR)
  QInt8 = 12, QUInt8, QInt32, QUInt4x2 = 16, QUInt2x4, Float4_e2m1fn_x2 = 45, Undefined, NumOptions
};
template <class T> struct CppTypeToScalarType;
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType Code> using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<Code>::type;
} // namespace impl
#define KERNLINT_SCALAR_TYPE(T, name, code)                                                        \
  constexpr ScalarType k##name = ScalarType::name;                                                 \
  template <> struct CppTypeToScalarType<T> : std::integral_constant<ScalarType, k##name> {};      \
  template <> struct impl::ScalarTypeToCPPType<k##name> { using type = T; };
KERNLINT_SCALAR_TYPES(KERNLINT_SCALAR_TYPE)
size_t elementSize(ScalarType);
const char* toString(ScalarType);
bool isFloatingType(ScalarType), isIntegralType(ScalarType, bool), isComplexType(ScalarType),
    isReducedFloatingType(ScalarType), isFloat8Type(ScalarType), isSignedType(ScalarType);
ScalarType promoteTypes(ScalarType, ScalarType), toRealValueType(ScalarType), toComplexType(ScalarType);
std::ostream& operator<<(std::ostream&, ScalarType);

namespace cuda::compat {
template <class T> T abs(T); template <class T> T exp(T); template <class T> T log(T);
template <class T> T sqrt(T); template <class T> T rsqrt(T); template <class T> T tanh(T);
template <class T> T max(T, T); template <class T> T min(T, T); template <class T> T pow(T, T);
} // namespace cuda::compat

} // namespace c10

namespace at {

template <class T> constexpr bool is_reduced_float = std::is_class_v<T> && sizeof(T) <= 2;
template <class T> using opmath_type = std::conditional_t<is_reduced_float<T>, float, T>;
template <class T> struct OpMathType { using type = opmath_type<T>; };
template <class T, bool IsCuda> struct AccumulateType {
  using type = std::conditional_t<std::is_integral_v<T>, int64_t,
                                  std::conditional_t<!IsCuda && std::is_same_v<T, float>, double, opmath_type<T>>>;
};
template <class T, bool IsCuda> using acc_type = typename AccumulateType<T, IsCuda>::type;
ScalarType toOpMathType(ScalarType), toAccumulateType(ScalarType, bool);
template <class T> constexpr T ceil_div(T a, T b) { return (a + b - 1) / b; }
template <class T> constexpr T round_up(T a, T b) { return ceil_div(a, b) * b; }
template <class T> struct numeric_limits { static T lowest(), max(), lower_bound(), upper_bound(); };
namespace cuda {
using namespace c10::cuda;
template <class T> constexpr T ATenCeilDiv(T a, T b) { return (a + b - 1) / b; }
} // namespace cuda
namespace native {
template <class T, class Index> void fastAtomicAdd(T*, Index, Index, T, bool);
} // namespace native

} // namespace at

namespace torch {
using Dtype = ScalarType;
constexpr Dtype kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong,
    kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble, kU8 = kByte, kI8 = kChar, kI16 = kShort,
    kI32 = kInt, kI64 = kLong, kF16 = kHalf, kF32 = kFloat, kF64 = kDouble;
} // namespace torch

#define KERNLINT_LIMITS(H)                                                                         \
  template <> struct std::numeric_limits<H> {                                                      \
    static constexpr H min() { return {0, {}}; }                                                   \
    static constexpr H max() { return min(); }                                                     \
    static constexpr H lowest() { return min(); }                                                  \
    static constexpr H epsilon() { return min(); }                                                 \
    static constexpr H infinity() { return min(); }                                                \
    static constexpr H quiet_NaN() { return min(); }                                               \
    static constexpr bool has_infinity = true, is_integer = false, is_signed = true;               \
  };
#ifndef KERNLINT_ON_HOST
KERNLINT_LIMITS(c10::Half) KERNLINT_LIMITS(c10::BFloat16) KERNLINT_LIMITS(c10::Float8_e4m3fn)
KERNLINT_LIMITS(c10::Float8_e4m3fnuz) KERNLINT_LIMITS(c10::Float8_e5m2)
#endif

#define KERNLINT_GPU_ATOMIC(name) template <class T> T gpuAtomic##name(T*, kernlint_model::Like<T>);
KERNLINT_GPU_ATOMIC(Add) KERNLINT_GPU_ATOMIC(AddNoReturn) KERNLINT_GPU_ATOMIC(Mul)
KERNLINT_GPU_ATOMIC(Min) KERNLINT_GPU_ATOMIC(Max)
#define C10_WARP_SIZE warpSize
#define WARP_SHFL(value, lane, ...) __shfl_sync(0xffffffff, value, lane)
#define WARP_SHFL_XOR(value, mask, ...) __shfl_xor_sync(0xffffffff, value, mask)
#define WARP_SHFL_UP(value, delta, ...) __shfl_up_sync(0xffffffff, value, delta)
#define WARP_SHFL_DOWN(value, delta, ...) __shfl_down_sync(0xffffffff, value, delta)
#define WARP_BALLOT(test, ...) __ballot_sync(0xffffffff, test)
    // clang-format on
