// Whether host code launches a kernel for a tensor of any size at all.
#pragma once

#include "analyzer/frameworks/triton/triton.h"

namespace kernlint::triton {

/// Whether the grid comes from the number of elements of a parameter, and the functions that lead
/// to the launch neither test that size nor reshape a tensor.
bool takes_any_size(Context& cx, const Launch& launch);

} // namespace kernlint::triton
