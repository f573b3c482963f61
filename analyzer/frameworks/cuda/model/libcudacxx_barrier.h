// The barriers, latches, semaphores and pipelines of libcu++, and the copies that they wait for.
#pragma once

#include <cuda-model/libcudacxx_atomic.h>

struct CUtensorMap;

// clang-format off
namespace cuda {

template <thread_scope Scope, class Completion = void> struct barrier {
  struct arrival_token {};
  barrier() = default;
  template <class... Function> barrier(ptrdiff_t, Function...);
  arrival_token arrive(ptrdiff_t = 1);
  void wait(arrival_token&&) const, wait_parity(bool) const, arrive_and_wait(), arrive_and_drop();
  template <class Duration> bool try_wait_for(arrival_token&&, Duration);
  template <class Time> bool try_wait_until(arrival_token&&, Time);
  template <class Duration> bool try_wait_parity_for(bool, Duration);
  template <class Time> bool try_wait_parity_until(bool, Time);
  static ptrdiff_t max();
  unsigned long long __state;
};
template <thread_scope Scope, class Completion, class... Function>
void init(barrier<Scope, Completion>*, ptrdiff_t, Function...);

template <thread_scope Scope> struct latch {
  constexpr latch(ptrdiff_t count) : __count(count) {}
  void count_down(ptrdiff_t = 1), arrive_and_wait(ptrdiff_t = 1), wait() const;
  bool try_wait() const;
  ptrdiff_t __count;
};
template <thread_scope Scope, ptrdiff_t Most = INT_MAX> struct counting_semaphore {
  constexpr counting_semaphore(ptrdiff_t count = 0) : __count(count) {}
  void acquire(), release(ptrdiff_t = 1);
  bool try_acquire();
  template <class Duration> bool try_acquire_for(Duration);
  template <class Time> bool try_acquire_until(Time);
  ptrdiff_t __count;
};
template <thread_scope Scope> using binary_semaphore = counting_semaphore<Scope, 1>;

namespace std {
template <class Completion = void> using barrier = cuda::barrier<thread_scope_system, Completion>;
using latch = cuda::latch<thread_scope_system>;
template <ptrdiff_t Most = INT_MAX> using counting_semaphore = cuda::counting_semaphore<thread_scope_system, Most>;
using binary_semaphore = counting_semaphore<1>;
} // namespace std

enum class pipeline_role { producer, consumer };
template <thread_scope Scope, unsigned char Stages> struct pipeline_shared_state {};
template <thread_scope Scope> struct pipeline {
  void producer_acquire(), producer_commit(), consumer_wait(), consumer_release();
  template <class Duration> bool consumer_wait_for(Duration);
  template <class Time> bool consumer_wait_until(Time);
  bool quit();
};
pipeline<thread_scope_thread> make_pipeline();
template <class Group, thread_scope Scope, unsigned char Stages>
pipeline<Scope> make_pipeline(const Group&, pipeline_shared_state<Scope, Stages>*, ...);
template <unsigned char Prior> void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&);
template <thread_scope Scope> void pipeline_producer_commit(pipeline<thread_scope_thread>&, barrier<Scope>&);

enum class async_contract_fulfillment { none, async };
template <class... Arguments> async_contract_fulfillment memcpy_async(Arguments&&...);

namespace device {
using __block_barrier = barrier<thread_scope_block>;
uint64_t* barrier_native_handle(__block_barrier&);
__block_barrier::arrival_token barrier_arrive_tx(__block_barrier&, ptrdiff_t, ptrdiff_t);
void barrier_expect_tx(__block_barrier&, ptrdiff_t);
template <class T, size_t Alignment>
async_contract_fulfillment memcpy_async_tx(T*, const T*, aligned_size_t<Alignment>, __block_barrier&);

// Copies by the tensor memory accelerator. The parameters after the tensor map are coordinates.
namespace experimental {
void cp_async_bulk_global_to_shared(void*, const void*, unsigned, __block_barrier&),
    cp_async_bulk_shared_to_global(void*, const void*, unsigned), cp_async_bulk_commit_group(),
    fence_proxy_async_shared_cta();
template <int Prior> void cp_async_bulk_wait_group_read();
#define KERNLINT_TENSOR_COPY(rank, ...)                                                            \
  void cp_async_bulk_tensor_##rank##_global_to_shared(void*, const CUtensorMap*, __VA_ARGS__, __block_barrier&), \
      cp_async_bulk_tensor_##rank##_shared_to_global(const CUtensorMap*, __VA_ARGS__, const void*);
KERNLINT_TENSOR_COPY(1d, int) KERNLINT_TENSOR_COPY(2d, int, int) KERNLINT_TENSOR_COPY(3d, int, int, int)
KERNLINT_TENSOR_COPY(4d, int, int, int, int) KERNLINT_TENSOR_COPY(5d, int, int, int, int, int)
} // namespace experimental
} // namespace device

} // namespace cuda
// clang-format on
