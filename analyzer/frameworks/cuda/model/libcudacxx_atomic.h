// The atomics of libcu++, which add a thread scope to the standard ones.
#pragma once

#include <cuda-model/libcudacxx.h>

// clang-format off
namespace cuda {

// `qualifier` is `const` for a reference, which changes its target and not itself.
#define KERNLINT_ATOMIC_METHODS(qualifier)                                                         \
  using value_type = T;                                                                            \
  using Step = ::std::conditional_t<::std::is_pointer_v<T>, ptrdiff_t, T>;                         \
  static constexpr bool is_always_lock_free = sizeof(T) <= 8;                                      \
  bool is_lock_free() const;                                                                       \
  operator T() const;                                                                              \
  T load(memory_order = memory_order_seq_cst) const;                                               \
  void store(T, memory_order = memory_order_seq_cst) qualifier,                                    \
      wait(T, memory_order = memory_order_seq_cst) const, notify_one() const, notify_all() const;  \
  T exchange(T, memory_order = memory_order_seq_cst) qualifier,                                    \
      fetch_add(Step, memory_order = memory_order_seq_cst) qualifier,                              \
      fetch_sub(Step, memory_order = memory_order_seq_cst) qualifier,                              \
      fetch_min(T, memory_order = memory_order_seq_cst) qualifier,                                 \
      fetch_max(T, memory_order = memory_order_seq_cst) qualifier,                                 \
      fetch_and(T, memory_order = memory_order_seq_cst) qualifier,                                 \
      fetch_or(T, memory_order = memory_order_seq_cst) qualifier,                                  \
      fetch_xor(T, memory_order = memory_order_seq_cst) qualifier;                                 \
  bool compare_exchange_strong(T&, T, ...) qualifier, compare_exchange_weak(T&, T, ...) qualifier; \
  T operator=(T) qualifier, operator+=(Step) qualifier, operator-=(Step) qualifier,                \
      operator&=(T) qualifier, operator|=(T) qualifier, operator^=(T) qualifier,                   \
      operator++() qualifier, operator--() qualifier, operator++(int) qualifier,                   \
      operator--(int) qualifier;

template <class T, thread_scope = thread_scope_system> struct atomic : ::std::atomic<T> {
  using ::std::atomic<T>::atomic;
  KERNLINT_ATOMIC_METHODS()
};
template <class T, thread_scope = thread_scope_system> struct atomic_ref {
  static constexpr size_t required_alignment = sizeof(T);
  explicit atomic_ref(T&);
  KERNLINT_ATOMIC_METHODS(const)
};
void atomic_thread_fence(memory_order, thread_scope = thread_scope_system), atomic_signal_fence(memory_order);

namespace std {
template <class T> struct atomic : cuda::atomic<T> {
  using cuda::atomic<T>::atomic, cuda::atomic<T>::operator=;
};
template <class T> struct atomic_ref : cuda::atomic_ref<T> {
  using cuda::atomic_ref<T>::atomic_ref, cuda::atomic_ref<T>::operator=;
};
template <class T> atomic_ref(T&) -> atomic_ref<T>;
} // namespace std

} // namespace cuda
// clang-format on
