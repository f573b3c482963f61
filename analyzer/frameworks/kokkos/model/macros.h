// The macros of a Kokkos 4.6 build for CUDA, with OpenMP on the host.
#pragma once

#define KOKKOS_VERSION 40601
#define KOKKOS_VERSION_MAJOR 4
#define KOKKOS_VERSION_MINOR 6
#define KOKKOS_VERSION_PATCH 1
#define KOKKOS_VERSION_LESS(a, b, c) (KOKKOS_VERSION < (a) * 10000 + (b) * 100 + (c))
#define KOKKOS_VERSION_GREATER(a, b, c) (KOKKOS_VERSION > (a) * 10000 + (b) * 100 + (c))
#define KOKKOS_VERSION_LESS_EQUAL(a, b, c) !KOKKOS_VERSION_GREATER(a, b, c)
#define KOKKOS_VERSION_GREATER_EQUAL(a, b, c) !KOKKOS_VERSION_LESS(a, b, c)
#define KOKKOS_ENABLE_CUDA
#define KOKKOS_ENABLE_CUDA_LAMBDA
#define KOKKOS_ENABLE_CXX11_DISPATCH_LAMBDA
#define KOKKOS_ENABLE_OPENMP
#define KOKKOS_ENABLE_SERIAL
#define KOKKOS_HAS_SHARED_SPACE
#define KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
#define KOKKOS_HALF_T_IS_FLOAT false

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
#define KOKKOS_DEDUCTION_GUIDE
#define KOKKOS_LAMBDA [=] KOKKOS_FUNCTION
#define KOKKOS_CLASS_LAMBDA [ =, *this ] KOKKOS_FUNCTION
#define KOKKOS_RESTRICT __restrict__
#define KOKKOS_DEPRECATED
#define KOKKOS_DEPRECATED_WITH_COMMENT(text)
#define KOKKOS_ATTRIBUTE_NODISCARD
#define KOKKOS_MEMORY_ALIGNMENT 64
#define KOKKOS_INVALID_INDEX (~std::size_t(0))
#define KOKKOS_IMPL_CTOR_DEFAULT_ARG KOKKOS_INVALID_INDEX
#define KOKKOS_IMPL_CUDA_SAFE_CALL(call) (void)(call)
#define KOKKOS_IMPL_DO_NOT_USE_PRINTF printf
#define KOKKOS_ASSERT(...) (void)(__VA_ARGS__);
#define KOKKOS_EXPECTS KOKKOS_ASSERT
#define KOKKOS_ENSURES KOKKOS_ASSERT

// clang-format off
#define KERNLINT_UNWRAP(...) __VA_ARGS__
#define KOKKOS_IF_ON_HOST(code) { if (::Kokkos::Model::is_on_host()) { KERNLINT_UNWRAP code } }
#define KOKKOS_IF_ON_DEVICE(code) { if (::Kokkos::Model::is_on_device()) { KERNLINT_UNWRAP code } }
// clang-format on

/// What is no part of Kokkos, and serves the model or the analysis.
namespace Kokkos::Model {

bool is_on_host();
bool is_on_device();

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

} // namespace Kokkos::Model

/// Kokkos knows a kind of type by a member that names the type itself.
#define KERNLINT_CONCEPT(name, member)                                                             \
  template <class T, class = void>                                                                 \
  struct name : std::false_type {};                                                                \
  template <class T>                                                                               \
  struct name<T, std::enable_if_t<std::is_base_of_v<typename T::member, T>>> : std::true_type {};  \
  template <class T>                                                                               \
  inline constexpr bool name##_v = name<T>::value;
