// Which elements of a buffer a kernel writes, for buffers that start with no contents.
#pragma once

#include "analyzer/ir/kernel.h"

namespace kernlint::analyses {

struct Coverage {
  /// Nothing stores to it.
  bool is_untouched = false;
  /// An element that no store covers, at any sizes, and the first of the stores.
  std::optional<std::vector<std::int64_t>> gap;
  Span store;
  /// A read whose value is stored somewhere, though all stores to this buffer rest on its reads.
  Span early_read;
};

/// Says nothing of a buffer that an opaque operation has. `may_discard` tells the opaque operations
/// that may leave an operand's value out of their result.
Coverage find_coverage(const ir::Kernel& kernel, SizeTable& sizes, ir::BufferId buffer,
                       llvm::function_ref<bool(const ir::Opaque&)> may_discard);

} // namespace kernlint::analyses
