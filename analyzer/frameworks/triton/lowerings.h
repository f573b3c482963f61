// The lowerings so far, by kernel and signature.
#pragma once

#include "analyzer/frameworks/triton/lowering/lower.h"

namespace kernlint::triton {

/// A lowering, and the values that one launch gives its symbols.
struct Instantiation {
  std::shared_ptr<const Lowered> lowered;
  std::vector<std::pair<AtomId, Size>> sizes;
};

/// It is shared with other launches where it can be. A launch that the compiler refuses is lowered
/// with its own values, so that the faults are recorded with its own types, places and paths.
Instantiation instantiate(Context& cx, const Launch& launch, const Arguments& arguments);

} // namespace kernlint::triton
