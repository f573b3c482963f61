#pragma once

#include "analyzer/ir/kernel.h"

namespace kernlint::analyses {

/// What decides whether the analyses find a fault in a launch, as bytes. Two launches from one file
/// have the same if they differ only in the names of their symbols, and in where they are written.
std::string canonical_launch(const ir::Kernel& kernel, const SizeTable& sizes);

} // namespace kernlint::analyses
