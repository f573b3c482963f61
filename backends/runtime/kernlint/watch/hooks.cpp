// The functions that instrumented code calls: those of `-fsanitize=thread`, `bounds`,
// `alignment` and `shift-exponent`, and those of the C library that the linker is told to wrap.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <kernlint/watch/accesses.h>
#include <malloc.h>
#include <pthread.h>
#include <utility>

namespace kernlint {
namespace {

bool releases(int order) { return order >= __ATOMIC_RELEASE; }

template <class T, class Function>
T update_atomic(volatile T* address, int order, Touch touch, const void* caller, Function update) {
  if (watched && releases(order))
    fence();
  watch_access(address, sizeof(T), touch, caller);
  if (Thread* const thread = watched; thread && thread->team) {
    const Unwatched unwatched;
    note_unordered();
  }
  if constexpr (sizeof(T) > sizeof(long)) {
    const T old = *address;
    *address = update(old);
    return old;
  } else {
    // The user's program may have threads of its own.
    T old = __atomic_load_n(address, __ATOMIC_SEQ_CST);
    while (!__atomic_compare_exchange_n(address, &old, static_cast<T>(update(old)), false,
                                        __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
    }
    return old;
  }
}

void forget_allocation(void* memory) {
  if (!memory || !watched || !watched->team)
    return;
  const Unwatched unwatched;
  judge_stores();
  forget_accesses(static_cast<const char*>(memory), malloc_usable_size(memory));
}

/// What UndefinedBehaviorSanitizer's checks pass.
struct CheckedPlace {
  const char* file;
  unsigned line;
  unsigned column;
  Place place() const { return {file, static_cast<int>(line)}; }
};
struct CheckedType {
  std::uint16_t kind;
  /// Twice the logarithm of an integer's bits, plus one if it is signed.
  std::uint16_t width;
  char name[1];
};
struct BoundsCheck {
  CheckedPlace place;
  const CheckedType* array;
  const CheckedType* index;
};
struct AlignmentCheck {
  CheckedPlace place;
  const CheckedType* type;
  unsigned char alignment_bits;
};

/// The threads that were watched when the initialisers of static locals began.
thread_local std::array<Thread*, 64> initialising{};
thread_local std::size_t initialiser_depth = 0;

} // namespace
} // namespace kernlint

using kernlint::Touch;
using kernlint::watch_access;
using kernlint::watched;

// NOLINTBEGIN: the compiler and the linker choose these names
#define CALLER __builtin_return_address(0)
#define ACCESS(name, bytes, touch)                                                                 \
  void __tsan_##name(void* address) { watch_access(address, bytes, Touch::touch, CALLER); }
#define ACCESSES(prefix, bytes)                                                                    \
  ACCESS(prefix##read##bytes, bytes, Read)                                                         \
  ACCESS(prefix##write##bytes, bytes, Write)                                                       \
  ACCESS(prefix##volatile_read##bytes, bytes, VolatileRead)                                        \
  ACCESS(prefix##volatile_write##bytes, bytes, VolatileWrite)
#define UPDATE(bits, T, name, touch, result)                                                       \
  T __tsan_atomic##bits##_##name(volatile T* address, T value, int order) {                        \
    return kernlint::update_atomic(address, order, Touch::touch, CALLER,                           \
                                   [&](T old) { return result; });                                 \
  }
#define EXCHANGE(bits, T, strength)                                                                \
  int __tsan_atomic##bits##_compare_exchange_##strength(volatile T* address, T* expected, T value, \
                                                        int order, int) {                          \
    const T old = __tsan_atomic##bits##_compare_exchange_val(address, *expected, value, order, 0); \
    return std::exchange(*expected, old) == old;                                                   \
  }
#define ATOMICS(bits, T)                                                                           \
  T __tsan_atomic##bits##_load(const volatile T* address, int) {                                   \
    watch_access(address, sizeof(T), Touch::AtomicRead, CALLER);                                   \
    const T value = *address;                                                                      \
    __atomic_thread_fence(__ATOMIC_ACQUIRE);                                                       \
    return value;                                                                                  \
  }                                                                                                \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* address, T expected, T value,           \
                                               int order, int) {                                   \
    return kernlint::update_atomic(address, order, Touch::AtomicUpdate, CALLER,                    \
                                   [&](T old) { return old == expected ? value : old; });          \
  }                                                                                                \
  EXCHANGE(bits, T, strong)                                                                        \
  EXCHANGE(bits, T, weak)                                                                          \
  UPDATE(bits, T, store, AtomicUpdate, ((void)old, value))                                         \
  UPDATE(bits, T, exchange, AtomicUpdate, ((void)old, value))                                      \
  UPDATE(bits, T, fetch_add, AtomicAdd, old + value)                                               \
  UPDATE(bits, T, fetch_sub, AtomicAdd, old - value)                                               \
  UPDATE(bits, T, fetch_and, AtomicUpdate, old& value)                                             \
  UPDATE(bits, T, fetch_or, AtomicUpdate, old | value)                                             \
  UPDATE(bits, T, fetch_xor, AtomicUpdate, old ^ value)                                            \
  UPDATE(bits, T, fetch_nand, AtomicUpdate, ~(old & value))

extern "C" {

// clang-format off
ACCESSES(, 1) ACCESSES(, 2) ACCESSES(, 4) ACCESSES(, 8) ACCESSES(, 16)
ACCESSES(unaligned_, 2) ACCESSES(unaligned_, 4) ACCESSES(unaligned_, 8) ACCESSES(unaligned_, 16)
ACCESS(vptr_read, sizeof(void*), Read) ACCESS(vptr_update, sizeof(void*), Write)
ATOMICS(8, std::uint8_t) ATOMICS(16, std::uint16_t) ATOMICS(32, std::uint32_t)
ATOMICS(64, std::uint64_t) ATOMICS(128, __uint128_t)

void __tsan_init() {}
// clang-format on
void __tsan_atomic_signal_fence(int) {}
void __tsan_atomic_thread_fence(int) { kernlint::fence(); }

void __tsan_read_range(void* address, std::size_t bytes) {
  watch_access(address, bytes, Touch::Read, CALLER);
}
void __tsan_write_range(void* address, std::size_t bytes) {
  watch_access(address, bytes, Touch::Write, CALLER);
}

void __tsan_func_entry(void* return_address) {
  if (kernlint::Thread* const thread = watched)
    thread->calls->push(return_address);
}
void __tsan_func_exit() {
  if (kernlint::Thread* const thread = watched)
    thread->calls->pop();
}

void __ubsan_handle_out_of_bounds(const kernlint::BoundsCheck* check, std::uintptr_t index) {
  if (!watched)
    return;
  watched = nullptr;
  // The type's name is such as `'float [4][8]'`.
  const char* const extent = std::strchr(check->array->name, '[');
  const int unused_bits = std::max(64 - (1 << (check->index->width / 2)), 0);
  const auto widened = static_cast<std::int64_t>(index << unused_bits) >> unused_bits;
  kernlint::stop_at_overrun(check->place.place(), "", -1,
                            check->index->width % 2 == 1 ? widened
                                                         : static_cast<std::int64_t>(index),
                            extent ? std::strtol(extent + 1, nullptr, 10) : 0);
}

void __ubsan_handle_type_mismatch_v1(const kernlint::AlignmentCheck* check, std::uintptr_t) {
  if (!watched)
    return;
  kernlint::Event("misaligned")
      .place("at", kernlint::users_place())
      .number("extent", 1L << check->alignment_bits)
      .stop();
}

// Clang also checks what `new` and `__builtin_assume_aligned` promise. An access is checked anyway.
void __ubsan_handle_alignment_assumption(void*, std::uintptr_t, std::uintptr_t, std::uintptr_t) {}

// A GPU shifts all bits out, and the host takes the count modulo the width.
void __ubsan_handle_shift_out_of_bounds(const kernlint::CheckedPlace* check, std::uintptr_t,
                                        std::uintptr_t) {
  static bool is_told = false;
  const kernlint::Unwatched unwatched;
  if (!std::exchange(is_told, true))
    kernlint::Event("wide_shift").place("at", check->place()).send();
}

void* __real_memmove(void*, const void*, std::size_t);
void* __real_memset(void*, int, std::size_t);
#define COPY(name)                                                                                 \
  void* name(void* to, const void* from, std::size_t bytes) {                                      \
    watch_access(from, bytes, Touch::Read, CALLER);                                                \
    watch_access(to, bytes, Touch::Write, CALLER);                                                 \
    return __real_memmove(to, from, bytes);                                                        \
  }
#define FILL(name)                                                                                 \
  void* name(void* to, int byte, std::size_t bytes) {                                              \
    watch_access(to, bytes, Touch::Write, CALLER);                                                 \
    return __real_memset(to, byte, bytes);                                                         \
  }
// clang-format off
COPY(__wrap_memcpy) COPY(__wrap_memmove) COPY(__tsan_memcpy) COPY(__tsan_memmove)
FILL(__wrap_memset) FILL(__tsan_memset)

// A lock orders those that hold it, as an atomic with fences does.
int __real_pthread_mutex_lock(pthread_mutex_t*);
// clang-format on
int __real_pthread_mutex_unlock(pthread_mutex_t*);
int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  watch_access(mutex, 1, Touch::AtomicUpdate, CALLER);
  return __real_pthread_mutex_lock(mutex);
}
int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
  kernlint::fence();
  watch_access(mutex, 1, Touch::AtomicUpdate, CALLER);
  return __real_pthread_mutex_unlock(mutex);
}

// A static local is initialised before any thread can use it.
int __real___cxa_guard_acquire(void*);
void __real___cxa_guard_release(void*);
int __wrap___cxa_guard_acquire(void* guard) {
  const int is_first = __real___cxa_guard_acquire(guard);
  if (is_first != 0)
    kernlint::initialising[kernlint::initialiser_depth++ % kernlint::initialising.size()] =
        std::exchange(watched, nullptr);
  return is_first;
}
void __wrap___cxa_guard_release(void* guard) {
  __real___cxa_guard_release(guard);
  watched = kernlint::initialising[--kernlint::initialiser_depth % kernlint::initialising.size()];
}

// Memory that one iteration frees, another may get. The C++ library frees through these too.
void __libc_free(void*);
void* __libc_realloc(void*, std::size_t);
void free(void* memory) noexcept {
  kernlint::forget_allocation(memory);
  __libc_free(memory);
}
void* realloc(void* memory, std::size_t bytes) noexcept {
  kernlint::forget_allocation(memory);
  return __libc_realloc(memory, bytes);
}
}
// NOLINTEND
