#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstddef>

namespace kernlint::driver {

/// Calls `work` with each number below `count`, on up to `jobs` threads; 0 is one for each core.
/// Their stacks are deep enough for the nesting limit.
void for_each_index(std::size_t count, unsigned jobs, llvm::function_ref<void(std::size_t)> work);

} // namespace kernlint::driver
