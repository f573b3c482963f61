// What a callee could learn from its arguments, as one number.
//
// Symbols and unknown values count by their ranges, and by the order in which they occur. So `f(a,
// n + 1)` and `f(b, m + 1)` have one fingerprint if `a` has `n` elements and `b` has `m`, and the
// second call would show nothing that the first did not. Taking a fingerprint makes no symbol and
// no flag.
#pragma once

#include "analyzer/python/evaluator/context.h"

#include <llvm/ADT/SmallVector.h>

namespace kernlint::python {

struct Fingerprint {
  std::uint64_t hash = 0;
  /// In the order in which they occur.
  llvm::SmallVector<AtomId, 8> symbols;
  /// Some argument is a container or an instance. What it holds is not part of the hash.
  bool has_mutable = false;
};

/// `callee` is any address that identifies what is called.
Fingerprint fingerprint_of(Context& cx, const void* callee, const Values& arguments);

} // namespace kernlint::python
