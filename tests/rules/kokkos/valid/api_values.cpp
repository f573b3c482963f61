// Arrays, pairs, complex numbers, maths and bits have the types that they have in Kokkos.
// Compiled with `scripts/check-models`, not run.
#include <Kokkos_Core.hpp>

#include <iostream>

template <class Expected, class Actual>
KOKKOS_FUNCTION void has_type(Actual) {
  static_assert(std::is_same_v<Expected, Actual>);
}

// --- arrays and pairs
void weigh(Kokkos::View<double*> x) {
  constexpr auto weights = Kokkos::to_array({0.25, 0.75});
  static_assert(weights == Kokkos::Array{0.25, 0.75});
  constexpr Kokkos::pair<int, int> inner{1, 3};
  static_assert(inner.second == Kokkos::make_pair(0, 3).second);
  Kokkos::parallel_for(x.extent(0), KOKKOS_LAMBDA(int i) {
    auto [low, high] = Kokkos::Array{0.25, 0.75};
    x(i) = Kokkos::minmax({low, high, x(i)}).first;
  });
}

// --- complex numbers
void rotate(Kokkos::View<Kokkos::complex<double>*> z) {
  using Complex = Kokkos::complex<double>;
  std::cout << Complex(0, 1) * std::complex<double>(1, 0).real();
  Kokkos::parallel_for(z.extent(0), KOKKOS_LAMBDA(int i) {
    constexpr Complex unit(0, 1);
    has_type<Complex>(Kokkos::complex<float>(1, 2) * 2.0);
    has_type<Complex>(2 * unit + Kokkos::complex<float>(1, 2));
    has_type<Complex>(Kokkos::pow(2.0, unit) / Kokkos::acosh(unit));
    has_type<double>(Kokkos::real(3));
    auto [real, imag] = z(i);
    if (z(i) != 0.0)
      z(i) *= real + imag;
  });
}

// --- maths and bits
void mix(Kokkos::View<unsigned*> bits, Kokkos::View<float*> x) {
  namespace KE = Kokkos::Experimental;
  static_assert(Kokkos::bit_ceil(5u) == 8 && Kokkos::popcount(7u) == 3 && Kokkos::countl_zero(0u) == 32);
  static_assert(KE::digits_v<float> == 24 && KE::radix_v<double> == 2);
  Kokkos::parallel_for(bits.extent(0), KOKKOS_LAMBDA(int i) {
    bits(i) = Kokkos::rotl(bits(i), 3) + KE::popcount_builtin(bits(i)) + Kokkos::bit_width(bits(i));
    x(i) = Kokkos::tanhf(x(i)) * Kokkos::numbers::phi_v<float> + KE::cast_from_half<float>(KE::cast_to_half(x(i)));
    has_type<double>(Kokkos::rsqrt(4));
  });
}

// --- the detection idiom [no kernel]
template <class T>
using SizeOf = decltype(std::declval<T>().size());

static_assert(std::is_same_v<Kokkos::detected_t<SizeOf, int>, Kokkos::nonesuch>);
static_assert(Kokkos::is_detected_convertible_v<long, SizeOf, Kokkos::View<int*>>);
