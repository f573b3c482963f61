// Stacks on which threads can wait, made with the C library's `makecontext`.
#pragma once

#include <kernlint/watch/stacks.h>
#include <ucontext.h>

namespace kernlint {

struct Fiber {
  /// A GPU gives a thread at most 512 KiB.
  static constexpr std::size_t stack_bytes = std::size_t{1} << 20U;
  ucontext_t context{};
  char* stack = nullptr;
  CallStack calls;
};

/// One that was given back goes on where it left off. A new one starts at `entry`.
Fiber* take_fiber(void (*entry)());
void give_back(Fiber* fiber);

} // namespace kernlint
