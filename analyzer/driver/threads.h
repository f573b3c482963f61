#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>
#include <optional>

namespace kernlint::driver {

/// Enough for the nesting limit. Only the pages that are touched cost memory.
inline constexpr std::optional<unsigned> stack_bytes = 256U << 20U;

/// `jobs`, or for 0 the number of cores.
std::size_t thread_count(unsigned jobs);
/// Calls `work` with each number below `count`, on up to that many threads.
void for_each_index(std::size_t count, unsigned jobs, llvm::function_ref<void(std::size_t)> work);

} // namespace kernlint::driver
