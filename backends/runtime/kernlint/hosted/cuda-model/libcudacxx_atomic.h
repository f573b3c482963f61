// The atomics of libcu++. This takes the place of the model, whose references hold nothing.
#pragma once

#include <cuda-model/libcudacxx.h>

namespace kernlint {

/// `Storage` is the value, or a reference to it.
template <class T, cuda::thread_scope scope, class Storage>
struct Atomic {
  using value_type = T;
  using Order = std::memory_order;
  static constexpr Order strictest = std::memory_order_seq_cst;
  static constexpr bool is_for_block = scope == cuda::thread_scope_block;

  T& target() const { return const_cast<T&>(held); }

  template <class Function>
  T update(Order order, Function function, Touch touch = Touch::AtomicUpdate) const {
    if (order >= std::memory_order_release)
      fence(is_for_block);
    return atomically(target(), function, is_for_block ? Touch::BlockAtomic : touch);
  }

  T load(Order /*order*/ = strictest) const {
    note_touch(&held, sizeof(T), Touch::AtomicRead);
    const Unwatched unwatched;
    return held;
  }
  operator T() const { return load(); }
  void store(T value, Order order = strictest) const { exchange(value, order); }
  void wait(T old, Order /*order*/ = strictest) const {
    while (load() == old) {
    }
  }
  void notify_one() const {}
  void notify_all() const {}

  template <class... Orders>
  bool compare_exchange_strong(T& expected, T value, Order order = strictest, Orders...) const {
    const T seen = update(order, [&](T old) { return old == expected ? value : old; });
    return std::exchange(expected, seen) == seen;
  }
  template <class... Orders>
  bool compare_exchange_weak(T& expected, T value, Orders... orders) const {
    return compare_exchange_strong(expected, value, orders...);
  }

  // clang-format off
#define KERNLINT_FETCH(name, touch, result)                                                        \
  T name(T value, Order order = strictest) const {                                                 \
    return update(order, [&]([[maybe_unused]] T old) -> T { return result; }, Touch::touch);       \
  }
  KERNLINT_FETCH(exchange, AtomicUpdate, value) KERNLINT_FETCH(fetch_add, AtomicAdd, old + value)
  KERNLINT_FETCH(fetch_sub, AtomicAdd, old - value) KERNLINT_FETCH(fetch_and, AtomicUpdate, old & value)
  KERNLINT_FETCH(fetch_or, AtomicUpdate, old | value) KERNLINT_FETCH(fetch_xor, AtomicUpdate, old ^ value)
  KERNLINT_FETCH(fetch_min, AtomicUpdate, Least()(old, value)) KERNLINT_FETCH(fetch_max, AtomicUpdate, Greatest()(old, value))
  T operator=(T value) const { return store(value), value; }
  T operator+=(T value) const { return fetch_add(value) + value; }
  T operator-=(T value) const { return fetch_sub(value) - value; }
  T operator++() const { return *this += 1; }
  T operator--() const { return *this -= 1; }
  T operator++(int) const { return fetch_add(1); }
  T operator--(int) const { return fetch_sub(1); }

  Storage held;
  // clang-format on
};

} // namespace kernlint

namespace cuda {

template <class T, thread_scope scope = thread_scope_system>
struct atomic : kernlint::Atomic<T, scope, T> {
  atomic() = default;
  constexpr atomic(T value) : kernlint::Atomic<T, scope, T>{value} {}
  using kernlint::Atomic<T, scope, T>::operator=;
};

template <class T, thread_scope scope = thread_scope_system>
struct atomic_ref : kernlint::Atomic<T, scope, T&> {
  explicit atomic_ref(T& value) : kernlint::Atomic<T, scope, T&>{value} {}
  using kernlint::Atomic<T, scope, T&>::operator=;
};

inline void atomic_thread_fence(memory_order /*order*/, thread_scope scope = thread_scope_system) {
  kernlint::fence(scope == thread_scope_block);
}

namespace std {
using cuda::atomic, cuda::atomic_ref;
} // namespace std

} // namespace cuda
