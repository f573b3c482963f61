// What decides how far one subscript goes.
#pragma once

#include "analyzer/analyses/symbolic/summary.h"

namespace kernlint::analyses {

struct Reach {
  /// The inputs in the index itself, and those in the guards and ranges of its ids and counters.
  Symbols direct;
  Symbols limits;
  /// Those of `limits` that end a loop.
  Symbols counts;
  Span guard;
  bool follows_grid = false;
  /// It gets smaller as a loop goes on.
  bool falls = false;
  bool is_opaque = false;
};

/// Every block has a first thread, so the size of the block is no limit `for_first_thread`.
Reach reach_of(const Summary& summary, const Summary::Access& access, Size index,
               bool for_first_thread = false);

} // namespace kernlint::analyses
