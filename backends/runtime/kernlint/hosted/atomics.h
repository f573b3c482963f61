// Atomics, fences, and the loads and stores that choose a cache.
#pragma once

#include <cstring>
#include <kernlint/watch.h>

// clang-format off
inline void __threadfence() { kernlint::fence(); }
inline void __threadfence_system() { kernlint::fence(); }
inline void __threadfence_block() { kernlint::fence(true); }
inline void __nanosleep(unsigned) {}
inline void __trap() { kernlint::stop_at_trap(); }
inline long long clock64() { return kernlint::ticks(); }
inline void cudaGridDependencySynchronize() {}
inline void cudaTriggerProgrammaticLaunchCompletion() {}

#define KERNLINT_DEFINE_ATOMIC(name, touch, result, ...)                                           \
  template <class T> T name(T* address, __VA_ARGS__) {                                             \
    return kernlint::atomically(*address, [&](T old) -> T { return result; }, kernlint::Touch::touch); \
  }
#define KERNLINT_DEFINE_ATOMICS(name, touch, result, ...)                                          \
  KERNLINT_DEFINE_ATOMIC(name, touch, result, __VA_ARGS__)                                         \
  KERNLINT_DEFINE_ATOMIC(name##_system, touch, result, __VA_ARGS__)                                \
  KERNLINT_DEFINE_ATOMIC(name##_block, BlockAtomic, result, __VA_ARGS__)
#define KERNLINT_DEFINE_UPDATE(name, touch, result)                                                \
  KERNLINT_DEFINE_ATOMICS(name, touch, result, kernlint_model::Like<T> value)
KERNLINT_DEFINE_UPDATE(atomicAdd, AtomicAdd, old + value)
KERNLINT_DEFINE_UPDATE(atomicSub, AtomicAdd, old - value)
KERNLINT_DEFINE_UPDATE(atomicExch, AtomicUpdate, (static_cast<void>(old), value))
KERNLINT_DEFINE_UPDATE(atomicMin, AtomicUpdate, value < old ? value : old)
KERNLINT_DEFINE_UPDATE(atomicMax, AtomicUpdate, old < value ? value : old)
KERNLINT_DEFINE_UPDATE(atomicInc, AtomicUpdate, old >= value ? 0 : old + 1)
KERNLINT_DEFINE_UPDATE(atomicDec, AtomicUpdate, old == 0 || old > value ? value : old - 1)
KERNLINT_DEFINE_UPDATE(atomicAnd, AtomicUpdate, old & value)
KERNLINT_DEFINE_UPDATE(atomicOr, AtomicUpdate, old | value)
KERNLINT_DEFINE_UPDATE(atomicXor, AtomicUpdate, old ^ value)
KERNLINT_DEFINE_ATOMICS(atomicCAS, AtomicUpdate, old == expected ? value : old,
                        kernlint_model::Like<T> expected, kernlint_model::Like<T> value)

#define KERNLINT_DEFINE_LOAD(name) template <class T> T name(const T* address) { return *address; }
KERNLINT_DEFINE_LOAD(__ldg) KERNLINT_DEFINE_LOAD(__ldca) KERNLINT_DEFINE_LOAD(__ldcs) KERNLINT_DEFINE_LOAD(__ldlu)
#define KERNLINT_DEFINE_STORE(name) template <class T> void name(T* address, kernlint_model::Like<T> value) { *address = value; }
KERNLINT_DEFINE_STORE(__stwb) KERNLINT_DEFINE_STORE(__stcs) KERNLINT_DEFINE_STORE(__stcg) KERNLINT_DEFINE_STORE(__stwt)
// These pass by the first cache, so code uses them as it would a `volatile`.
template <class T> T __ldcv(const T* address) {
  kernlint::note_touch(address, sizeof(T), kernlint::Touch::VolatileRead);
  const kernlint::Unwatched unwatched;
  return *address;
}
template <class T> T __ldcg(const T* address) { return __ldcv(address); }

// A copy is done at once, so a wait that is missing goes unseen.
inline void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros) {
  std::memcpy(to, from, bytes - zeros);
  std::memset(static_cast<char*>(to) + (bytes - zeros), 0, zeros);
}
inline void __pipeline_commit() {}
inline void __pipeline_wait_prior(size_t) {}
// clang-format on
