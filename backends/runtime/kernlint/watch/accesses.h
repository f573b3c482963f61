// What happens at each access.
#pragma once

#include <kernlint/watch/state.h>

namespace kernlint {

void check_access(Thread& thread, const char* address, std::size_t bytes, Touch touch,
                  const void* return_address);

/// `return_address` is that of the hook which the harness has called.
inline void watch_access(const volatile void* address, std::size_t bytes, Touch touch,
                         const void* return_address) {
  Thread* const thread = watched;
  if (thread &&
      reinterpret_cast<std::uintptr_t>(address) - thread->stack_start >= thread->stack_bytes)
    check_access(*thread, static_cast<const char*>(const_cast<const void*>(address)), bytes, touch,
                 return_address);
}

} // namespace kernlint
