// What the function around a launch shows of the tensors that it passes.
#pragma once

#include "analyzer/frameworks/triton/triton.h"

namespace kernlint::triton {

/// Whether it is a gradient as autograd passes it to the `backward` that is the root, with no
/// decorator or call that may have made it contiguous.
bool is_raw_gradient(Context& cx, Value tensor);

/// Records the tensors that the current function allocates on another device than the launch's.
void check_devices(Context& cx, const Launch& launch);

} // namespace kernlint::triton
