// The parts of libcu++ that kernels use most: barriers, pipelines and atomics.
#pragma once

// clang-format off
namespace cuda {

namespace std {
using namespace ::std;
} // namespace std
using ::std::memory_order, ::std::memory_order_relaxed, ::std::memory_order_acquire,
    ::std::memory_order_release, ::std::memory_order_acq_rel, ::std::memory_order_seq_cst;

enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };
template <class T, thread_scope = thread_scope_system> struct atomic : ::std::atomic<T> {
  using ::std::atomic<T>::atomic, ::std::atomic<T>::operator=;
};
template <class T, thread_scope = thread_scope_system> struct atomic_ref {
  explicit atomic_ref(T&);
  T load(...) const, exchange(...) const, fetch_add(...) const, fetch_sub(...) const,
      fetch_min(...) const, fetch_max(...) const, fetch_and(...) const, fetch_or(...) const;
  void store(...) const;
  bool compare_exchange_strong(T&, ...) const, compare_exchange_weak(T&, ...) const;
};
template <size_t Alignment> struct aligned_size_t {
  explicit constexpr aligned_size_t(size_t) {}
  operator size_t() const;
};

template <thread_scope Scope> struct barrier {
  struct arrival_token {};
  arrival_token arrive(ptrdiff_t = 1);
  void wait(arrival_token&&) const, arrive_and_wait(), arrive_and_drop();
  friend void init(barrier*, ptrdiff_t) {}
};
enum class pipeline_role { producer, consumer };
template <thread_scope Scope, unsigned char Stages> struct pipeline_shared_state {};
template <thread_scope Scope> struct pipeline {
  void producer_acquire(), producer_commit(), consumer_wait(), consumer_release();
  bool quit();
};
pipeline<thread_scope_thread> make_pipeline();
template <class Group, thread_scope Scope, unsigned char Stages>
pipeline<Scope> make_pipeline(const Group&, pipeline_shared_state<Scope, Stages>*, ...);
template <unsigned char Prior> void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&);
template <class... Arguments> void memcpy_async(Arguments&&...);

} // namespace cuda
// clang-format on
