// The values that a kernel tests its inputs for. The probes try each, since they would not meet one
// by chance.
#pragma once

#include "analyzer/analyses/symbolic/summary.h"

namespace kernlint::analyses {

/// A value that the kernel compares an input with, as in `mode == 1` or `case 1`.
struct Case {
  AtomId input;
  std::int64_t value;
  /// The accesses that run only for such a value.
  std::set<ir::OpId> accesses;
};
std::vector<Case> cases_of(const Summary& summary);

} // namespace kernlint::analyses
