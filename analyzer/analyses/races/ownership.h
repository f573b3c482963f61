// The proof that most parallel loops need: each iteration keeps to its own row.
#pragma once

#include "analyzer/ir/kernel.h"

namespace kernlint::analyses {

/// Whether all that runs side by side is loops, and in each of them all accesses of a buffer that
/// it writes have one subscript in common, which is a multiple of the counter plus a constant. Then
/// no two iterations meet, and no thread need be run.
bool iterations_keep_apart(const ir::Body& body);

} // namespace kernlint::analyses
