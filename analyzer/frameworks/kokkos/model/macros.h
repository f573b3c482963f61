// The macros of a Kokkos 5 build for CUDA, with OpenMP on the host. The models also declare what
// Kokkos 5 removed, so that programs for Kokkos 4 are read too.
#pragma once

// Kokkos 5 needs C++20, so a project that is built with an older standard uses Kokkos 4.
#if __cplusplus >= 202002L
#define KOKKOS_VERSION 50002
#define KOKKOS_VERSION_MAJOR 5
#define KOKKOS_VERSION_MINOR 0
#define KOKKOS_VERSION_PATCH 2
#define KOKKOS_ENABLE_CXX20
#else
#define KOKKOS_VERSION 40701
#define KOKKOS_VERSION_MAJOR 4
#define KOKKOS_VERSION_MINOR 7
#define KOKKOS_VERSION_PATCH 1
#define KOKKOS_ENABLE_CXX17
#endif
#define KOKKOS_VERSION_LESS(a, b, c) (KOKKOS_VERSION < (a) * 10000 + (b) * 100 + (c))
#define KOKKOS_VERSION_GREATER(a, b, c) (KOKKOS_VERSION > (a) * 10000 + (b) * 100 + (c))
#define KOKKOS_VERSION_LESS_EQUAL(a, b, c) (!KOKKOS_VERSION_GREATER(a, b, c))
#define KOKKOS_VERSION_GREATER_EQUAL(a, b, c) (!KOKKOS_VERSION_LESS(a, b, c))
#define KOKKOS_VERSION_EQUAL(a, b, c) (KOKKOS_VERSION == (a) * 10000 + (b) * 100 + (c))
#define KOKKOS_ENABLE_CUDA
#define KOKKOS_ENABLE_CUDA_LAMBDA
#define KOKKOS_ENABLE_CXX11_DISPATCH_LAMBDA
#define KOKKOS_ENABLE_OPENMP
#define KOKKOS_ENABLE_SERIAL
#define KOKKOS_HAS_SHARED_SPACE
#define KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
#define KOKKOS_HALF_T_IS_FLOAT false
#define KOKKOS_BHALF_T_IS_FLOAT false

#ifndef __device__
#define __device__ __attribute__((annotate("device")))
#define __host__ __attribute__((annotate("host")))
#endif
#define KOKKOS_FUNCTION __host__ __device__
#define KOKKOS_INLINE_FUNCTION KOKKOS_FUNCTION inline
#define KOKKOS_FORCEINLINE_FUNCTION KOKKOS_FUNCTION inline
#define KOKKOS_RELOCATABLE_FUNCTION KOKKOS_FUNCTION
#define KOKKOS_DEFAULTED_FUNCTION KOKKOS_FUNCTION
#define KOKKOS_INLINE_FUNCTION_DELETED KOKKOS_FUNCTION
#define KOKKOS_IMPL_DEVICE_FUNCTION __device__
#define KOKKOS_IMPL_HOST_FUNCTION __host__
#define KOKKOS_IMPL_FORCEINLINE inline
#define KOKKOS_DEDUCTION_GUIDE
#define KOKKOS_LAMBDA [=] KOKKOS_FUNCTION
#define KOKKOS_CLASS_LAMBDA [ =, *this ] KOKKOS_FUNCTION
#define KOKKOS_RESTRICT __restrict__
#define KOKKOS_DEPRECATED
#define KOKKOS_DEPRECATED_WITH_COMMENT(text)
#define KOKKOS_ATTRIBUTE_NODISCARD
#define KOKKOS_IMPL_DISABLE_DEPRECATED_WARNINGS_PUSH()
#define KOKKOS_IMPL_DISABLE_DEPRECATED_WARNINGS_POP()
#define KOKKOS_MEMORY_ALIGNMENT 64
#define KOKKOS_MEMORY_ALIGNMENT_THRESHOLD 1
#define KOKKOS_INVALID_INDEX (~std::size_t(0))
#define KOKKOS_IMPL_CTOR_DEFAULT_ARG KOKKOS_INVALID_INDEX
#define KOKKOS_IMPL_CUDA_SAFE_CALL(call) (void)(call)
#define KOKKOS_IMPL_DO_NOT_USE_PRINTF printf
#define KOKKOS_ASSERT(...) (void)(__VA_ARGS__);
#define KOKKOS_EXPECTS KOKKOS_ASSERT
#define KOKKOS_ENSURES KOKKOS_ASSERT

// clang-format off
// The parentheses around the code are optional. With or without them, `KERNLINT_MARK code` leaves
// the word `KERNLINT_MARK` before the bare code, and pasting turns that word into an empty macro.
#define KERNLINT_MARK(...) KERNLINT_MARK __VA_ARGS__
#define KERNLINT_WITHOUT_KERNLINT_MARK
#define KERNLINT_PASTE(...) KERNLINT_WITHOUT_##__VA_ARGS__
#define KERNLINT_UNMARK(...) KERNLINT_PASTE(__VA_ARGS__)
#define KOKKOS_IF_ON_HOST(code) { if (::Kokkos::Model::is_on_host()) { KERNLINT_UNMARK(KERNLINT_MARK code) } }
#define KOKKOS_IF_ON_DEVICE(code) { if (::Kokkos::Model::is_on_device()) { KERNLINT_UNMARK(KERNLINT_MARK code) } }
// clang-format on

/// What is no part of Kokkos, and serves the model or the analysis.
namespace Kokkos::Model {

/// The analysis answers these for each call. A constant expression is evaluated as device code.
bool known_at_run_time();
constexpr bool is_on_host() { return !__builtin_is_constant_evaluated() && known_at_run_time(); }
constexpr bool is_on_device() { return __builtin_is_constant_evaluated() || known_at_run_time(); }

/// The first of `Types` for which `Test` holds, or `Default`.
template <template <class> class Test, class Default, class... Types>
struct Find {
  using type = Default;
};
template <template <class> class Test, class Default, class First, class... Rest>
struct Find<Test, Default, First, Rest...> {
  using type =
      std::conditional_t<Test<First>::value, First, typename Find<Test, Default, Rest...>::type>;
};
template <template <class> class Test, class Default, class... Types>
using First = typename Find<Test, Default, Types...>::type;

template <class T>
using Like = std::enable_if_t<true, std::remove_cv_t<T>>;
template <class T>
using Plain = std::remove_cv_t<std::remove_reference_t<T>>;
template <bool Condition>
using If = std::enable_if_t<Condition, int>;

} // namespace Kokkos::Model

/// Kokkos knows a kind of type by a member that names the type itself.
#define KERNLINT_CONCEPT(name, member)                                                             \
  template <class T, class = void>                                                                 \
  struct name : std::false_type {};                                                                \
  template <class T>                                                                               \
  struct name<T, std::enable_if_t<std::is_base_of_v<typename T::member, T>>> : std::true_type {};  \
  template <class T>                                                                               \
  inline constexpr bool name##_v = name<T>::value;

/// Declares a trait such as `is_view`, which holds for the instances of one class template.
#define KERNLINT_INSTANCE_OF(name, Template)                                                       \
  template <class T>                                                                               \
  struct name : std::false_type {};                                                                \
  template <class... Arguments>                                                                    \
  struct name<Template<Arguments...>> : std::true_type {};                                         \
  template <class T>                                                                               \
  struct name<const T> : name<T> {};                                                               \
  template <class T>                                                                               \
  inline constexpr bool name##_v = name<T>::value;
