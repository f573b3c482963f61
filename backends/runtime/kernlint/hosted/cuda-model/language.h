// The built-in variables, the vector types, and what stands for CUDA's keywords.
#pragma once

#include_next <cuda-model/language.h>
#include <kernlint/inputs.h>
#include <kernlint/teams.h>

// The scheduler sets these.
extern const uint3 threadIdx asm("kernlint_thread_index");
extern const uint3 blockIdx asm("kernlint_block_index");
extern const dim3 blockDim asm("kernlint_block_size");
extern const dim3 gridDim asm("kernlint_grid_size");

// clang-format off
#define KERNLINT_MAKERS(name, T)                                                                   \
  inline name##1 make_##name##1(T x) { return {x}; }                                               \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; }                                       \
  inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                               \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
KERNLINT_MAKERS(char, signed char) KERNLINT_MAKERS(uchar, unsigned char)
KERNLINT_MAKERS(short, short) KERNLINT_MAKERS(ushort, unsigned short)
KERNLINT_MAKERS(int, int) KERNLINT_MAKERS(uint, unsigned)
KERNLINT_MAKERS(long, long) KERNLINT_MAKERS(ulong, unsigned long)
KERNLINT_MAKERS(longlong, long long) KERNLINT_MAKERS(ulonglong, unsigned long long)
KERNLINT_MAKERS(float, float) KERNLINT_MAKERS(double, double)

namespace kernlint {
  // clang-format on

  /// What a `__shared__` variable refers to. It is called once for each.
  template <class T>
  T& shared_variable(const char* name) {
    return *reinterpret_cast<T*>(
        team_memory(new char, name, sizeof(T), sizeof(std::remove_all_extents_t<T>)).data);
  }

  /// The same for `extern __shared__`. All such variables of a kernel are one memory.
  template <class T>
  T& dynamic_shared_variable(const char* name) {
    return *reinterpret_cast<T*>(team_memory(nullptr, name, scalar_input<std::size_t>("--shared"),
                                             sizeof(std::remove_all_extents_t<T>))
                                     .data);
  }

  /// The operand of `alignas` is a type or a number.
  template <class T>
  constexpr std::size_t alignment_of() {
    return alignof(T);
  }
  template <std::size_t bytes>
  constexpr std::size_t alignment_of() {
    return bytes;
  }

  /// These stand for code that cannot run on the host. Nothing defines them, so the linker gives
  /// the line of each that a kernel reaches.
  void inline_assembly();
  [[noreturn]] void unreadable_function();
  [[noreturn]] void launching_function();

} // namespace kernlint
