#pragma once

#include_next <cuda-model/libcudacxx.h>

// clang-format off
#define KERNLINT_DEFINE_EXTREME(name, Choose)                                                      \
  template <class T> T cuda::name<T>::operator()(const T& a, const T& b) const { return kernlint::Choose()(a, b); } \
  template <class A, class B> std::common_type_t<A, B> cuda::name<void>::operator()(const A& a, const B& b) const { \
    return name<::std::common_type_t<A, B>>()(a, b);                                               \
  }
KERNLINT_DEFINE_EXTREME(minimum, Least) KERNLINT_DEFINE_EXTREME(maximum, Greatest)
    // clang-format on
