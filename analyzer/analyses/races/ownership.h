// The proof that most parallel loops need: each iteration keeps to its own row.
#pragma once

#include "analyzer/ir/kernel.h"

namespace kernlint::analyses {

/// True if the body has no parallel ids, and in each parallel loop all accesses of a written buffer
/// share a subscript `k * counter + c`, as `a[i, j]` and `a[i, 0]` do. Two iterations then never
/// touch one element, so no thread needs to run.
bool iterations_keep_apart(const ir::Body& body);

} // namespace kernlint::analyses
