#pragma once

#include "analyzer/driver/analyze.h"

namespace kernlint::driver {

/// Adds hints for a kernel with one use: at its definition and at its launch, where those are in
/// `open` files.
void add_kernel_hints(const Kernel& kernel, Span root, const std::set<std::string>& open,
                      std::vector<Hint>& hints);

} // namespace kernlint::driver
