// Whether host code launches a kernel for a tensor of any size at all.
#pragma once

#include "analyzer/frameworks/triton/triton.h"

namespace kernlint::triton {

/// Whether the grid comes from the number of elements of a parameter, and the functions that lead
/// to the launch neither test that size nor reshape a tensor.
bool takes_any_size(Context& cx, const Launch& launch);

/// See `ir::TileLaunch`.
Shape free_integers(const Launch& launch);

/// States, for the launch and for each such parameter, that the path has tested an argument to be
/// one of a few powers of two, or a multiple of something.
void note_round_sizes(Context& cx, const ast::Function& kernel, const Call& call);

} // namespace kernlint::triton
