// CUB's operators, and its helpers for one thread.
#pragma once

#include_next <cuda-model/cub.h>

// clang-format off
namespace cub {

#define KERNLINT_DEFINE_CUB_OPERATOR(name, result, ...)                                            \
  template <class A, class B> __VA_ARGS__ name::operator()(const A& a, const B& b) const { return result; }
KERNLINT_DEFINE_CUB_OPERATOR(Sum, a + b, std::common_type_t<A, B>)
KERNLINT_DEFINE_CUB_OPERATOR(Min, b < a ? b : a, std::common_type_t<A, B>)
KERNLINT_DEFINE_CUB_OPERATOR(Max, a < b ? b : a, std::common_type_t<A, B>)
KERNLINT_DEFINE_CUB_OPERATOR(ArgMin, b.value < a.value || (b.value == a.value && b.key < a.key) ? b : a, A)
KERNLINT_DEFINE_CUB_OPERATOR(ArgMax, a.value < b.value || (b.value == a.value && b.key < a.key) ? b : a, A)

template <class T> T& Uninitialized<T>::Alias() { return reinterpret_cast<T&>(storage); }
inline unsigned LaneId() { return kernlint::lane(); }
inline unsigned WarpId() { return kernlint::team_rank() / kernlint::warp_size(); }
inline void CTA_SYNC() { __syncthreads(); }

} // namespace cub
// clang-format on
