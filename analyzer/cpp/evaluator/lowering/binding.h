#pragma once

#include "analyzer/cpp/evaluator/lowering/signature.h"

namespace kernlint::cpp {

struct LoweredKernel {
  Lowering lowering;
  /// Owns the places and the allocations that `lowering` points to.
  Root root;
  /// See `Signature::parameters`.
  Shape parameters;
  /// The variables and fields of the host that the kernel may change.
  std::vector<Place> outputs;
  Budget spent = Budget::None;
};

/// Whether the launch answers each question of `lowered` as the launch that it was lowered for did.
bool fits_launch(Context& cx, const LoweredKernel& lowered, const Signature& launch);
/// Gives `kernel` its body, records what was deferred, and applies its effects to the host's state.
void bind_launch(Context& cx, const LoweredKernel& lowered, const Signature& launch,
                 ir::Kernel& kernel);

} // namespace kernlint::cpp
