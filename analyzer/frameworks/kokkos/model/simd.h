// SIMD types. On a GPU build, the native width is 1.
#pragma once

// clang-format off
namespace Kokkos {

namespace Experimental {
template <class... Flags> struct simd_flags {};
struct simd_alignment_vector_aligned {};
using element_aligned_tag = simd_flags<>;
using vector_aligned_tag = simd_flags<simd_alignment_vector_aligned>;
inline constexpr element_aligned_tag simd_flag_default;
inline constexpr vector_aligned_tag simd_flag_aligned;

namespace simd_abi {
template <int N> struct fixed_size { static constexpr size_t width = N; };
using scalar = fixed_size<1>;
template <class T = void> using native = scalar;
template <class... SpaceAndType> using ForSpace = scalar;
} // namespace simd_abi

template <class T, class Abi> struct basic_simd;
template <class T, class Abi> struct basic_simd_mask {
  using value_type = bool;
  using simd_type = basic_simd<T, Abi>;
  using abi_type = Abi;
  static constexpr size_t size() { return Abi::width; }
  basic_simd_mask();
  template <class Source> explicit basic_simd_mask(const Source&);
  template <class U> basic_simd_mask(const basic_simd_mask<U, Abi>&);
  bool operator[](size_t) const;
  basic_simd_mask operator!() const, operator~() const;
#define KERNLINT_MASK_OPERATOR(op) basic_simd_mask operator op(const basic_simd_mask&) const;
  KERNLINT_MASK_OPERATOR(&&) KERNLINT_MASK_OPERATOR(||) KERNLINT_MASK_OPERATOR(&) KERNLINT_MASK_OPERATOR(|)
  KERNLINT_MASK_OPERATOR(^) KERNLINT_MASK_OPERATOR(==) KERNLINT_MASK_OPERATOR(!=)
  basic_simd_mask &operator&=(const basic_simd_mask&), &operator|=(const basic_simd_mask&),
      &operator^=(const basic_simd_mask&);
};

template <class T, class Abi> struct basic_simd {
  using value_type = T;
  using abi_type = Abi;
  using mask_type = basic_simd_mask<T, Abi>;
  static constexpr size_t size() { return Abi::width; }
  basic_simd(T = T());
  template <class U> basic_simd(const basic_simd<U, Abi>&);
  template <class Generator, Model::If<std::is_invocable_v<Generator, std::integral_constant<size_t, 0>>> = 0>
  explicit basic_simd(Generator);
  template <class Flag, class... More> basic_simd(const T*, Flag, More...);
  template <class Flag> void copy_from(const T*, Flag);
  template <class Flag> void copy_to(T*, Flag) const;
  T operator[](size_t) const;
  basic_simd operator-() const, operator~() const;
#define KERNLINT_SIMD_OPERATOR(op)                                                                 \
  basic_simd& operator op##=(const basic_simd&);                                                   \
  friend basic_simd operator op(const basic_simd&, const basic_simd&);
  KERNLINT_SIMD_OPERATOR(+) KERNLINT_SIMD_OPERATOR(-) KERNLINT_SIMD_OPERATOR(*) KERNLINT_SIMD_OPERATOR(/)
  KERNLINT_SIMD_OPERATOR(&) KERNLINT_SIMD_OPERATOR(|) KERNLINT_SIMD_OPERATOR(^) KERNLINT_SIMD_OPERATOR(<<)
  KERNLINT_SIMD_OPERATOR(>>)
#define KERNLINT_SIMD_COMPARISON(op) friend mask_type operator op(const basic_simd&, const basic_simd&);
  KERNLINT_SIMD_COMPARISON(==) KERNLINT_SIMD_COMPARISON(!=) KERNLINT_SIMD_COMPARISON(<)
  KERNLINT_SIMD_COMPARISON(<=) KERNLINT_SIMD_COMPARISON(>) KERNLINT_SIMD_COMPARISON(>=)
};
template <class T, int N = 0> using simd = basic_simd<T, simd_abi::fixed_size<N == 0 ? 1 : N>>;
template <class T, int N = 0> using simd_mask = typename simd<T, N>::mask_type;
template <class T> using native_simd = simd<T>;
template <class T> using native_simd_mask = simd_mask<T>;

#define KERNLINT_SIMD_MEMORY(kind)                                                                 \
  template <class Simd, class... Options> Simd simd_##kind##_load(const typename Simd::value_type*, const Options&...); \
  template <class T, class Abi, class... Flag>                                                     \
  basic_simd<T, Abi> simd_##kind##_load(const T*, const basic_simd_mask<T, Abi>&, Flag...);        \
  template <class T, class Abi, class... Options> void simd_##kind##_store(const basic_simd<T, Abi>&, T*, const Options&...);
KERNLINT_SIMD_MEMORY(unchecked) KERNLINT_SIMD_MEMORY(partial)
template <class T, class... Flags> simd<T> simd_unchecked_load(const T*, simd_flags<Flags...> = {});

/// The lanes of a value that a mask selects. Kokkos 5 has masked loads and stores in its place.
template <class Mask, class Simd> struct where_expression {
#define KERNLINT_MASKED(name) template <class... Arguments> void name(const Arguments&...) const;
#define KERNLINT_MASKED_UPDATE(op) template <class U> void operator op(const U&);
  KERNLINT_MASKED(copy_from) KERNLINT_MASKED(copy_to) KERNLINT_MASKED(gather_from) KERNLINT_MASKED(scatter_to)
  KERNLINT_MASKED_UPDATE(=) KERNLINT_MASKED_UPDATE(+=) KERNLINT_MASKED_UPDATE(-=) KERNLINT_MASKED_UPDATE(*=)
  KERNLINT_MASKED_UPDATE(/=)
};
#define KERNLINT_MASK_TEST(name)                                                                   \
  bool name(bool);                                                                                 \
  template <class T, class Abi> bool name(const basic_simd_mask<T, Abi>&);
KERNLINT_MASK_TEST(all_of) KERNLINT_MASK_TEST(any_of) KERNLINT_MASK_TEST(none_of)
template <class Mask, class Simd> where_expression<Mask, Simd> where(const Mask&, Simd&);
template <class Mask, class T> T condition(const Mask&, const T&, const T&);
#define KERNLINT_SIMD_REDUCTION(name)                                                              \
  template <class T, class Abi, class... Options> T name(const basic_simd<T, Abi>&, const Options&...); \
  template <class Mask, class Simd, class... Options>                                              \
  typename Simd::value_type name(const where_expression<Mask, Simd>&, const Options&...);
KERNLINT_SIMD_REDUCTION(reduce) KERNLINT_SIMD_REDUCTION(reduce_min) KERNLINT_SIMD_REDUCTION(reduce_max)
KERNLINT_SIMD_REDUCTION(hmin) KERNLINT_SIMD_REDUCTION(hmax)
template <class T> T round_half_to_nearest_even(const T&);
} // namespace Experimental

#define KERNLINT_SIMD_MATH(name)                                                                   \
  template <class T, class Abi, class... More>                                                     \
  Experimental::basic_simd<T, Abi> name(const Experimental::basic_simd<T, Abi>&, const More&...);
#define KERNLINT_SIMD_MATHS(a, b, c, d)                                                            \
  KERNLINT_SIMD_MATH(a) KERNLINT_SIMD_MATH(b) KERNLINT_SIMD_MATH(c) KERNLINT_SIMD_MATH(d)
KERNLINT_SIMD_MATHS(abs, fabs, copysign, fma) KERNLINT_SIMD_MATHS(floor, ceil, round, trunc)
KERNLINT_SIMD_MATHS(exp, exp2, pow, hypot) KERNLINT_SIMD_MATHS(log, log10, log2, sqrt)
KERNLINT_SIMD_MATHS(sin, cos, tan, cbrt) KERNLINT_SIMD_MATHS(asin, acos, atan, atan2)
KERNLINT_SIMD_MATHS(sinh, cosh, tanh, fmax) KERNLINT_SIMD_MATHS(asinh, acosh, atanh, fmin)
KERNLINT_SIMD_MATHS(erf, erfc, tgamma, lgamma)
// These two must be more specific than `std::min` and `std::max`.
#define KERNLINT_SIMD_EXTREME(name)                                                                \
  template <class T, class Abi>                                                                    \
  Experimental::basic_simd<T, Abi> name(const Experimental::basic_simd<T, Abi>&, const Experimental::basic_simd<T, Abi>&);
KERNLINT_SIMD_EXTREME(min) KERNLINT_SIMD_EXTREME(max)

} // namespace Kokkos
// clang-format on
