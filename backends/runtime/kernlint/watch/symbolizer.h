// From addresses in the harness to lines, by binutils' `addr2line`.
#pragma once

#include <kernlint/watch/stacks.h>

namespace kernlint {

/// Of the call that returns to `return_address`. Innermost first, with the functions that were
/// inlined.
const std::vector<Frame>& frames_at(const void* return_address);

} // namespace kernlint
