// What the function around a launch shows of the tensors that it allocates for it.
#pragma once

#include "analyzer/frameworks/triton/triton.h"

namespace kernlint::triton {

/// Whether the current function makes the tensor with `empty`, and does no more than measure it
/// before the launch.
bool is_unwritten(Context& cx, Value tensor, Span launch);

/// Records the tensors that the current function allocates on another device than the launch's.
void check_devices(Context& cx, const Launch& launch);

} // namespace kernlint::triton
