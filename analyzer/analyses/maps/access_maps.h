// Which threads touch which elements, for a picture of a kernel.
#pragma once

#include "analyzer/analyses/kernel_analysis.h"
#include "analyzer/analyses/simulation/witness.h"

namespace kernlint::analyses {

/// One access in the source, as some of the threads make it at one set of sizes.
struct AccessMap {
  struct Mark {
    Instance by;
    Point index;
    /// It is one half of a race, or lies outside the array.
    bool is_witness = false;
  };
  Span span;
  AccessEvent::Kind kind;
  std::string array;
  Sizing sizing;
  /// Empty if the index depends on data.
  std::vector<Mark> marks;
};

/// In source order. Empty for a kernel that runs in one thread.
std::vector<AccessMap> map_accesses(KernelAnalysis& analysis);

} // namespace kernlint::analyses
