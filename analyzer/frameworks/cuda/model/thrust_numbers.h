// Thrust's complex numbers and random numbers, in terms of the standard ones.
#pragma once

#include <cuda-model/thrust.h>

// clang-format off
namespace thrust {

// A class of its own, since programs overload on both this and `std::complex`.
template <class T> struct __align__(2 * sizeof(T)) complex : std::complex<T> {
  constexpr complex(T real = {}, T imaginary = {}) : std::complex<T>(real, imaginary) {}
  template <class U> complex(const std::complex<U>&);
};
// Unlike the standard operators, these take operands of different precision.
#define KERNLINT_COMPLEX_OPERATION(name)                                                           \
  template <class A, class B> complex<std::common_type_t<A, B>> name(const complex<A>&, const complex<B>&); \
  template <class A, class B, class = std::enable_if_t<std::is_arithmetic_v<B>>>                   \
  complex<std::common_type_t<A, B>> name(const complex<A>&, const B&);                             \
  template <class A, class B, class = std::enable_if_t<std::is_arithmetic_v<A>>>                   \
  complex<std::common_type_t<A, B>> name(const A&, const complex<B>&);
KERNLINT_COMPLEX_OPERATION(operator+) KERNLINT_COMPLEX_OPERATION(operator-)
KERNLINT_COMPLEX_OPERATION(operator*) KERNLINT_COMPLEX_OPERATION(operator/) KERNLINT_COMPLEX_OPERATION(pow)
#define KERNLINT_COMPLEX(name) template <class T> complex<T> name(const complex<T>&);
KERNLINT_COMPLEX(operator-) KERNLINT_COMPLEX(conj) KERNLINT_COMPLEX(proj) KERNLINT_COMPLEX(sqrt)
KERNLINT_COMPLEX(exp) KERNLINT_COMPLEX(log) KERNLINT_COMPLEX(log10) KERNLINT_COMPLEX(sin)
KERNLINT_COMPLEX(cos) KERNLINT_COMPLEX(tan) KERNLINT_COMPLEX(sinh) KERNLINT_COMPLEX(cosh)
KERNLINT_COMPLEX(tanh) KERNLINT_COMPLEX(asin) KERNLINT_COMPLEX(acos) KERNLINT_COMPLEX(atan)
KERNLINT_COMPLEX(asinh) KERNLINT_COMPLEX(acosh) KERNLINT_COMPLEX(atanh)
template <class T> T abs(const complex<T>&);
template <class T> T arg(const complex<T>&);
template <class T> T norm(const complex<T>&);
template <class A, class B = A> complex<std::common_type_t<A, B>> polar(const A&, const B& = 0);

namespace random {
using std::linear_congruential_engine, std::minstd_rand, std::minstd_rand0, std::ranlux24, std::ranlux48,
    std::uniform_int_distribution, std::uniform_real_distribution, std::normal_distribution;
using default_random_engine = minstd_rand;
using taus88 = std::linear_congruential_engine<uint32_t, 69069, 1, 0>;
} // namespace random
using namespace random;

} // namespace thrust
// clang-format on
