// Complex numbers.
#pragma once

// clang-format off
namespace Kokkos {

template <class T> struct alignas(2 * sizeof(T)) complex {
  using value_type = T;
  T parts[2];
  constexpr complex(T real = T(), T imag = T()) : parts{real, imag} {}
  template <class U> complex(const complex<U>&);
  template <class U> complex(const std::complex<U>&);
  complex& operator=(const T&);
  operator std::complex<T>() const;
  T &real(), &imag();
  constexpr T real() const { return parts[0]; }
  constexpr T imag() const { return parts[1]; }
  void real(T), imag(T);
  complex operator-() const, operator+() const;
#define KERNLINT_COMPLEX_UPDATE(op) complex &operator op(const complex&), &operator op(const T&);
  KERNLINT_COMPLEX_UPDATE(+=) KERNLINT_COMPLEX_UPDATE(-=) KERNLINT_COMPLEX_UPDATE(*=) KERNLINT_COMPLEX_UPDATE(/=)
};
template <class T> complex(const std::complex<T>&) -> complex<T>;

namespace Model {
/// The result of arithmetic on a `complex<T>` and a real number or a `std::complex`.
template <class T, class Other, class = void> struct Mixed {};
template <class T, class Other> struct Mixed<T, Other, std::enable_if_t<std::is_convertible_v<Other, T>>> {
  using type = complex<std::common_type_t<T, std::conditional_t<std::is_arithmetic_v<Other>, Other, T>>>;
};
template <class T, class U> struct Mixed<T, std::complex<U>> : Mixed<T, U> {};
template <class Complex> using Truth = bool;
template <class Complex> using Same = Complex;
} // namespace Model
#define KERNLINT_COMPLEX_BINARY(Result, name)                                                      \
  template <class T, class U> Result<complex<std::common_type_t<T, U>>> name(const complex<T>&, const complex<U>&); \
  template <class T, class U, class C = typename Model::Mixed<T, U>::type> Result<C> name(const complex<T>&, const U&); \
  template <class U, class T, class C = typename Model::Mixed<T, U>::type> Result<C> name(const U&, const complex<T>&);
KERNLINT_COMPLEX_BINARY(Model::Same, operator+) KERNLINT_COMPLEX_BINARY(Model::Same, operator-)
KERNLINT_COMPLEX_BINARY(Model::Same, operator*) KERNLINT_COMPLEX_BINARY(Model::Same, operator/)
KERNLINT_COMPLEX_BINARY(Model::Truth, operator==) KERNLINT_COMPLEX_BINARY(Model::Truth, operator!=)
KERNLINT_COMPLEX_BINARY(Model::Same, pow)

#define KERNLINT_COMPLEX(Result, name) template <class T> Result name(const complex<T>&);
#define KERNLINT_COMPLEX_FUNCTIONS(a, b, c, d)                                                     \
  KERNLINT_COMPLEX(complex<T>, a) KERNLINT_COMPLEX(complex<T>, b) KERNLINT_COMPLEX(complex<T>, c)  \
  KERNLINT_COMPLEX(complex<T>, d)
KERNLINT_COMPLEX(T, real) KERNLINT_COMPLEX(T, imag) KERNLINT_COMPLEX(T, abs) KERNLINT_COMPLEX(T, norm)
KERNLINT_COMPLEX(T, arg) KERNLINT_COMPLEX(complex<T>, conj)
KERNLINT_COMPLEX_FUNCTIONS(exp, log, log10, sqrt) KERNLINT_COMPLEX_FUNCTIONS(sin, cos, tan, asin)
KERNLINT_COMPLEX_FUNCTIONS(acos, atan, sinh, cosh) KERNLINT_COMPLEX_FUNCTIONS(tanh, asinh, acosh, atanh)
#define KERNLINT_OF_REAL(Result, name)                                                             \
  template <class T, Model::If<std::is_convertible_v<T, double>> = 0, class R = std::conditional_t<std::is_integral_v<T>, double, T>> \
  Result name(T);
KERNLINT_OF_REAL(R, real) KERNLINT_OF_REAL(R, imag) KERNLINT_OF_REAL(complex<R>, conj)
template <class T> complex<T> polar(const T&, const T& = T());
template <size_t I, class T> T& get(complex<T>&);
template <size_t I, class T> T&& get(complex<T>&&);
template <size_t I, class T> const T& get(const complex<T>&);
template <class T> std::ostream& operator<<(std::ostream&, const complex<T>&);
template <class T> std::istream& operator>>(std::istream&, complex<T>&);

} // namespace Kokkos

template <class T> struct std::tuple_size<Kokkos::complex<T>> : std::integral_constant<size_t, 2> {};
template <size_t I, class T> struct std::tuple_element<I, Kokkos::complex<T>> { using type = T; };
// clang-format on
