// Arrays, pairs, complex numbers, maths and atomics.
#pragma once

// clang-format off
namespace Kokkos {

template <class T = void, size_t N = KOKKOS_INVALID_INDEX, class = void> struct Array {
  using value_type = T;
  using size_type = size_t;
  using reference = T&;
  using const_reference = const T&;
  T items[N > 0 ? N : 1];
  static constexpr size_t size() { return N; }
  static constexpr bool empty() { return N == 0; }
  template <class I> constexpr T& operator[](const I& i) { return items[i]; }
  template <class I> constexpr const T& operator[](const I& i) const { return items[i]; }
  T* data();
  const T* data() const;
  bool operator==(const Array&) const, operator!=(const Array&) const;
};
template <class T, class... More> Array(T, More...) -> Array<T, 1 + sizeof...(More)>;

template <class First, class Second> struct pair {
  using first_type = First;
  using second_type = Second;
  First first;
  Second second;
  pair() = default;
  pair(const First&, const Second&);
  template <class A, class B> pair(const pair<A, B>&);
  template <class A, class B> pair(const std::pair<A, B>&);
  template <class A, class B> pair& operator=(const pair<A, B>&);
  bool operator==(const pair&) const, operator!=(const pair&) const, operator<(const pair&) const;
};
template <class A, class B> pair<A, B> make_pair(A, B);
template <class A, class B> pair<A&, B&> tie(A&, B&);
template <class T> void kokkos_swap(T&, T&);

template <class T> struct complex {
  using value_type = T;
  T parts[2];
  complex(T = T(), T = T());
  template <class U> complex(const complex<U>&);
  template <class U> complex(const std::complex<U>&);
  operator std::complex<T>() const;
  T &real(), &imag(), real() const, imag() const;
  void real(T), imag(T);
  complex operator-() const, operator+() const;
  bool operator==(const complex&) const, operator!=(const complex&) const;
#define KERNLINT_COMPLEX_OPERATOR(op)                                                              \
  complex& operator op##=(const complex&);                                                         \
  friend complex operator op(const complex& a, const complex&) { return a; }
  KERNLINT_COMPLEX_OPERATOR(+) KERNLINT_COMPLEX_OPERATOR(-)
  KERNLINT_COMPLEX_OPERATOR(*) KERNLINT_COMPLEX_OPERATOR(/)
};
#define KERNLINT_COMPLEX(Result, name) template <class T> Result name(const complex<T>&);
KERNLINT_COMPLEX(T, real) KERNLINT_COMPLEX(T, imag) KERNLINT_COMPLEX(T, abs) KERNLINT_COMPLEX(T, norm)
KERNLINT_COMPLEX(complex<T>, conj) KERNLINT_COMPLEX(complex<T>, exp) KERNLINT_COMPLEX(complex<T>, sqrt)
KERNLINT_COMPLEX(complex<T>, log) KERNLINT_COMPLEX(complex<T>, sin) KERNLINT_COMPLEX(complex<T>, cos)
template <class T> complex<T> polar(const T&, const T& = T());
template <class T, class U> complex<T> pow(const complex<T>&, const U&);

using std::abs, std::fabs, std::fmod, std::remainder, std::fma, std::fmax, std::fmin, std::fdim,
    std::exp, std::exp2, std::expm1, std::log, std::log10, std::log2, std::log1p, std::pow, std::sqrt,
    std::cbrt, std::hypot, std::sin, std::cos, std::tan, std::asin, std::acos, std::atan, std::atan2,
    std::sinh, std::cosh, std::tanh, std::asinh, std::acosh, std::atanh, std::erf, std::erfc,
    std::tgamma, std::lgamma, std::ceil, std::floor, std::trunc, std::round, std::lround, std::llround,
    std::nearbyint, std::rint, std::logb, std::nextafter, std::copysign, std::isfinite, std::isinf,
    std::isnan, std::signbit, std::nan, std::min, std::max, std::clamp, ::fabsf, ::sqrtf, ::expf,
    ::logf, ::powf, ::sinf, ::cosf, ::tanf, ::floorf, ::ceilf, ::fmaxf, ::fminf, ::erfcf;
template <class T> T rsqrt(T);
template <class T> pair<const T&, const T&> minmax(const T&, const T&);
template <class T> int popcount(T);
template <class T> int countl_zero(T);
template <class T> int countr_zero(T);
template <class To, class From> To bit_cast(const From&);

namespace numbers {
#define KERNLINT_NUMBER(name, value)                                                               \
  template <class T> inline constexpr T name##_v = value;                                          \
  inline constexpr double name = value;
KERNLINT_NUMBER(pi, M_PI) KERNLINT_NUMBER(e, M_E) KERNLINT_NUMBER(sqrt2, M_SQRT2)
KERNLINT_NUMBER(ln2, M_LN2) KERNLINT_NUMBER(ln10, M_LN10) KERNLINT_NUMBER(inv_pi, M_1_PI)
KERNLINT_NUMBER(inv_sqrtpi, M_2_SQRTPI / 2) KERNLINT_NUMBER(sqrt3, 1.7320508075688772)
} // namespace numbers

namespace Experimental {
#define KERNLINT_LIMIT(name, limit)                                                                \
  template <class T> struct name { static constexpr T value = std::numeric_limits<T>::limit(); };  \
  template <class T> inline constexpr T name##_v = name<T>::value;
KERNLINT_LIMIT(finite_max, max) KERNLINT_LIMIT(finite_min, lowest) KERNLINT_LIMIT(norm_min, min)
KERNLINT_LIMIT(epsilon, epsilon) KERNLINT_LIMIT(infinity, infinity) KERNLINT_LIMIT(quiet_NaN, quiet_NaN)
#define KERNLINT_SMALL_FLOAT(name)                                                                 \
  struct name { short bits = 0; constexpr name(float = 0) {} operator float() const; name& operator+=(name); };
KERNLINT_SMALL_FLOAT(half_t) KERNLINT_SMALL_FLOAT(bhalf_t)
} // namespace Experimental

template <class T> struct reduction_identity {
  static constexpr T sum() { return T(0); }
  static constexpr T prod() { return T(1); }
  static constexpr T min() { return std::numeric_limits<T>::max(); }
  static constexpr T max() { return std::numeric_limits<T>::lowest(); }
  static T bor(), band(), lor(), land();
};

#define KERNLINT_ATOMICS(op)                                                                       \
  template <class T> void atomic_##op(T*, Model::Like<T>);                                         \
  template <class T> Model::Like<T> atomic_fetch_##op(T*, Model::Like<T>);                         \
  template <class T> Model::Like<T> atomic_##op##_fetch(T*, Model::Like<T>);
KERNLINT_ATOMICS(add) KERNLINT_ATOMICS(sub) KERNLINT_ATOMICS(mul) KERNLINT_ATOMICS(div)
KERNLINT_ATOMICS(mod) KERNLINT_ATOMICS(min) KERNLINT_ATOMICS(max) KERNLINT_ATOMICS(and)
KERNLINT_ATOMICS(or) KERNLINT_ATOMICS(xor) KERNLINT_ATOMICS(lshift) KERNLINT_ATOMICS(rshift)
#define KERNLINT_UNARY_ATOMIC(name) template <class T> Model::Like<T> atomic_##name(T*);
KERNLINT_UNARY_ATOMIC(inc) KERNLINT_UNARY_ATOMIC(dec) KERNLINT_UNARY_ATOMIC(increment)
KERNLINT_UNARY_ATOMIC(decrement) KERNLINT_UNARY_ATOMIC(fetch_inc) KERNLINT_UNARY_ATOMIC(fetch_dec)
KERNLINT_UNARY_ATOMIC(inc_fetch) KERNLINT_UNARY_ATOMIC(dec_fetch) KERNLINT_UNARY_ATOMIC(load)
template <class T> void atomic_store(T*, Model::Like<T>);
template <class T> void atomic_assign(T*, Model::Like<T>);
template <class T> Model::Like<T> atomic_exchange(T*, Model::Like<T>);
template <class T> Model::Like<T> atomic_compare_exchange(T*, Model::Like<T>, Model::Like<T>);
template <class T> bool atomic_compare_exchange_strong(T*, Model::Like<T>, Model::Like<T>);

struct nonesuch;
namespace Model {
template <class Default, class, template <class...> class Op, class... Arguments> struct Detect : std::false_type {
  using result = Default;
};
template <class Default, template <class...> class Op, class... Arguments>
struct Detect<Default, std::void_t<Op<Arguments...>>, Op, Arguments...> : std::true_type {
  using result = Op<Arguments...>;
};
} // namespace Model
template <class Default, template <class...> class Op, class... A> using detected_or_t = typename Model::Detect<Default, void, Op, A...>::result;
template <template <class...> class Op, class... A> using detected_t = detected_or_t<nonesuch, Op, A...>;
template <template <class...> class Op, class... A> using is_detected = typename Model::Detect<void, void, Op, A...>::type;
template <template <class...> class Op, class... A> inline constexpr bool is_detected_v = is_detected<Op, A...>::value;
template <class T, template <class...> class Op, class... A> using is_detected_exact = std::is_same<T, detected_t<Op, A...>>;

} // namespace Kokkos
// clang-format on
